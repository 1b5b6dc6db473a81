/* Bodies of rock from noise, and beds from the height. */
#include "terrain/erosion/rock.h"

#include "grid/field.h"
#include "terrain/erosion/rock_kernel.h"
#include "terrain/layers/fractal.h"

void rock_begin(const Pass *pass, Rock *rock) {
    Device *device = pass->device;
    const Grid grid = pass->terrain->grid;
    const int cells = grid_cells(grid);
    rock->bodies = pass->controls[CONTROL_HARDNESS];
    if (!rock->bodies) {
        rock->bodies = field_new_filled(device, 0, cells);
    }
    rock->strength = rock->bed_contrast > 0 ? DEVICE_NEW(device, float, cells) : rock->bodies;

    const int mark = device_mark(device);
    const Fractal bodies = {
        .feature_m = rock->feature_m, .octaves = 12, .gain = 0.75f, .lacunarity = 2};
    const float *noise = fractal_new(device, grid, &bodies, rock->seed, 0, 1.5f * rock->variation);
    RUN_LIST(device, bodies_shape, cells, .bodies = rock->bodies, .noise = noise);
    device_release(device, mark);
}

void rock_expose(const Pass *pass, const Rock *rock) {
    if (rock->bed_contrast > 0) {
        const Terrain *terrain = pass->terrain;
        RUN_LIST(pass->device, beds_expose, grid_cells(terrain->grid), .strength = rock->strength,
                 .bodies = rock->bodies, .height_m = terrain->fields[FIELD_HEIGHT],
                 .per_bed_m = 1 / rock->bed_m, .contrast = rock->bed_contrast, .seed = rock->seed);
    }
}
