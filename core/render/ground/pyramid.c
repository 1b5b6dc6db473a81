/* Lays out the levels of the pyramid, and fills each from the one below. */
#include "render/ground/pyramid.h"

#include "grid/reduce.h"
#include "render/globe.h"
#include "render/ground/pyramid_kernel.h"

static int patches_along(int samples, Edges edges) {
    return edges == EDGES_WRAP ? samples : maxi(samples - 1, 1);
}

Heightfield pyramid_new(Device *device, Grid grid, const float *heights) {
    Heightfield field = {.heights = heights,
                         .grid = grid,
                         .patches_x = patches_along(grid.width, grid.edges),
                         .patches_y = patches_along(grid.height, grid.edges),
                         .radius_m = GLOBE_FLAT_M};
    int total = 0;
    for (int nodes = 0; nodes != 1; field.levels++) {
        nodes =
            level_side(field.patches_x, field.levels) * level_side(field.patches_y, field.levels);
        field.level_start[field.levels] = total;
        total += nodes;
    }
    field.maxima = DEVICE_NEW(device, float, total);
    return field;
}

void pyramid_fill(Device *device, const Heightfield *field, const CoverCell *cover, float tall_m) {
    const int across = field->patches_x;
    const int down = field->patches_y;
    float *maxima = (float *)field->maxima;
    RUN_GRID(device, pyramid_base, across, down, .maxima = maxima, .heights = field->heights,
             .grid = field->grid);
    if (cover) {
        RUN_GRID(device, pyramid_plant, across, down, .maxima = maxima, .cover = cover,
                 .grid = field->grid, .tall_m = tall_m);
    }
    for (int level = 1; level < field->levels; level++) {
        RUN_GRID(device, pyramid_halve, level_side(across, level), level_side(down, level),
                 .coarse = maxima + field->level_start[level],
                 .fine = maxima + field->level_start[level - 1],
                 .fine_width = level_side(across, level - 1),
                 .fine_height = level_side(down, level - 1));
    }
}

Heightfield pyramid_build_wooded(Device *device, Grid grid, const float *heights,
                                 const CoverCell *cover, float tall_m) {
    const Extremes extremes = field_extremes(device, heights, grid_cells(grid));
    Heightfield field = pyramid_new(device, grid, heights);
    field.low_m = extremes.low;
    field.high_m = extremes.high;
    pyramid_fill(device, &field, cover, tall_m);
    return field;
}

Heightfield pyramid_build(Device *device, Grid grid, const float *heights) {
    return pyramid_build_wooded(device, grid, heights, NULL, 0);
}
