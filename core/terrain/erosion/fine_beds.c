/* An enlarged bed is a row of beads along the coarser grid's directions. Creep smooths those into a
 * trough, and the river cuts a narrower bed in it, winding among low bumps. */
#include "terrain/erosion/fine_beds.h"

#include "math/hash.h"
#include "stack/refine.h"
#include "terrain/erosion/fine_beds_kernel.h"
#include "terrain/erosion/fine_gullies.h"
#include "terrain/layers/fractal.h"

/* All in the level's own cells, and for a whole doubling. */
enum { STEPS = 2 };
static const float SPREAD = 0.58f;
static const float BUMP_WIDTH = 10;
static const float BUMP_HEIGHT = 0.14f;

static void roughen(const Pass *pass, const Rock *rock, uint32_t seed) {
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    const float cell_m = grid_cell_m(grid);
    const float *rain = pass->controls[CONTROL_RAIN];
    const Fractal fractal = {
        .feature_m = BUMP_WIDTH * cell_m, .octaves = 2, .gain = 0.5f, .lacunarity = 2};
    const float *bumps_m =
        fractal_new(device, grid, &fractal, seed, 0, BUMP_HEIGHT * cell_m * pass->doublings);
    RUN_LIST(device, floors_roughen, grid_cells(grid),
             .height_m = pass->terrain->fields[FIELD_HEIGHT], .bumps_m = bumps_m,
             .strength = rock->bodies, .rain = rain ? rain : bumps_m, .masked = rain != NULL);
    device_release(device, mark);
}

void beds_cut(const Pass *pass, const Rock *rock, Incision incision) {
    const float cell_m = grid_cell_m(pass->terrain->grid);
    const int steps = refine_steps(pass, STEPS);
    const float share = pass->doublings / (float)steps;
    roughen(pass, rock, hash1(incision.seed, 1));
    incision.cutting *= share;
    incision.spread_m2 = share * SPREAD * cell_m * cell_m;
    for (int step = 0; step < steps; step++) {
        rock_expose(pass, rock);
        incision_step(pass->device, pass->terrain, &incision);
    }
    drainage_restore(pass, 1);
}
