/* Alternates between two ascents. */
#include "grid/ascent_kernel.h"

Ascent ascent_new(Device *device, int cells) {
    Ascent ascent;
    ascent.rise_m = DEVICE_NEW(device, float, cells);
    ascent.low_m = DEVICE_NEW(device, float, cells);
    ascent.high_m = DEVICE_NEW(device, float, cells);
    ascent.next = DEVICE_NEW(device, int32_t, cells);
    return ascent;
}

const float *ascent_solve(Device *device, Grid grid, Ascent ascent) {
    const Ascent both[2] = {ascent, ascent_new(device, grid_cells(grid))};
    int round = 0;
    for (int reach = 1; reach < grid.width + grid.height; reach *= ASCENT_GROWTH) {
        RUN_LIST(device, ascent_extend, grid_cells(grid), .to = both[(round + 1) % 2],
                 .from = both[round % 2]);
        round++;
    }
    return both[round % 2].low_m;
}
