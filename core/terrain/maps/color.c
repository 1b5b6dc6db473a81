/* The colour map and the vegetation map. */
#include "terrain/maps/color.h"

#include "grid/field.h"
#include "terrain/maps/color_kernel.h"
#include "terrain/maps/cover.h"

void terrain_color(Device *device, const Terrain *terrain, const Colors *colors, float *rgb[3]) {
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    /* The planes serve as scratch while memory is tightest. */
    Cover cover = cover_build(device, terrain, colors, rgb[0], rgb[1]);
    cover.surface_m = field_new_copy(device, cover.surface_m, cells);
    RUN_CELLS(device, color_paint, terrain->grid, .red = rgb[0], .green = rgb[1], .blue = rgb[2],
              .cover = cover, .grid = terrain->grid);
    device_release(device, mark);
}

void terrain_vegetation(Device *device, const Terrain *terrain, const Colors *colors,
                        float *density) {
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    Colors unpainted = *colors;
    unpainted.natural = true;
    unpainted.paint_count = 0;
    const Cover cover =
        cover_build(device, terrain, &unpainted, DEVICE_NEW(device, float, cells), density);
    RUN_LIST(device, vegetation_find, cells, .density = density, .cover = cover,
             .sea_m = grid_sea_m(terrain->grid));
    device_release(device, mark);
}
