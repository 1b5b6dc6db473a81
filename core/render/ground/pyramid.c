/* Lays out the levels of the pyramid, and fills each from the one below. */
#include "render/ground/pyramid.h"

#include "grid/reduce.h"
#include "render/globe.h"
#include "render/ground/pyramid_kernel.h"

static int patches_along(int samples, Edges edges) {
    return edges == EDGES_WRAP ? samples : maxi(samples - 1, 1);
}

Heightfield pyramid_build(Device *device, Grid grid, const float *heights) {
    const Extremes extremes = field_extremes(device, heights, grid_cells(grid));
    const int across = patches_along(grid.width, grid.edges);
    const int down = patches_along(grid.height, grid.edges);
    Heightfield field = {.heights = heights,
                         .grid = grid,
                         .patches_x = across,
                         .patches_y = down,
                         .low_m = extremes.low,
                         .high_m = extremes.high,
                         .radius_m = GLOBE_FLAT_M};
    int total = 0;
    for (int nodes = 0; nodes != 1; field.levels++) {
        nodes = level_side(across, field.levels) * level_side(down, field.levels);
        field.level_start[field.levels] = total;
        total += nodes;
    }
    float *maxima = DEVICE_NEW(device, float, total);
    RUN_GRID(device, pyramid_base, across, down, .maxima = maxima, .heights = heights,
             .grid = grid);
    for (int level = 1; level < field.levels; level++) {
        RUN_GRID(device, pyramid_halve, level_side(across, level), level_side(down, level),
                 .coarse = maxima + field.level_start[level],
                 .fine = maxima + field.level_start[level - 1],
                 .fine_width = level_side(across, level - 1),
                 .fine_height = level_side(down, level - 1));
    }
    field.maxima = maxima;
    return field;
}
