/* Runs the kernels that find a terrain's waters. */
#include "render/ground/waters_build.h"

#include "grid/reduce.h"
#include "render/ground/waters_kernel.h"

static const float SEA_LEAST_SHARE = 0.02f; /* of the cells */
static const float SEA_DEPTH_IN_CLARITIES = 3;

Waters waters_build(Device *device, const Terrain *terrain, const Colors *colors,
                    const Cover *cover, float *flow_m2) {
    const Grid grid = terrain->grid;
    Waters waters = {0};
    if (colors->streams > 0) {
        StreamReach *reaches = DEVICE_NEW(device, StreamReach, grid_cells(grid));
        RUN_CELLS(device, waters_trace, grid, .reaches = reaches, .surface_m = cover->surface_m,
                  .flow_m2 = flow_m2, .grid = grid, .streams = colors->streams);
        waters.reaches = reaches;
    }
    if (colors->lakes && terrain->has_history) {
        RUN_CELLS(device, waters_sound, grid, .lake_m = flow_m2, .surface_m = cover->surface_m,
                  .height_m = terrain->fields[FIELD_HEIGHT], .cover = cover->cells, .grid = grid);
        waters.lake_m = flow_m2;
    }
    return waters;
}

Sea waters_find_sea(Device *device, const Terrain *terrain, const Colors *colors,
                    float *surface_m) {
    const Grid grid = terrain->grid;
    if (grid.sea.present || terrain->has_history || !colors->lakes) {
        return grid.sea;
    }
    const float *height_m = terrain->fields[FIELD_HEIGHT];
    const Extremes extremes = field_extremes(device, height_m, grid_cells(grid));
    const int mark = device_mark(device);
    uint32_t *count = device_alloc_zeros(device, 1);
    uint32_t flat;
    RUN_LIST(device, waters_count_flat, grid.height, .count = count, .height_m = height_m,
             .grid = grid);
    device_download(device, &flat, count, sizeof flat);
    device_release(device, mark);
    /* A survey's coast has a few hollows just under the sea. */
    if (extremes.high <= 0 || extremes.low < -0.1f * extremes.high ||
        (float)flat < SEA_LEAST_SHARE * (float)grid_cells(grid)) {
        return grid.sea;
    }
    RUN_CELLS(device, waters_dredge, grid, .surface_m = surface_m, .height_m = height_m,
              .grid = grid, .deepest_m = SEA_DEPTH_IN_CLARITIES * colors->clarity_m);
    return (Sea){.present = true, .level_m = 0};
}
