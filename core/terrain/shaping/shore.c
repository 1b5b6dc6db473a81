/* Jump flooding, with strides that halve from the reach down to one cell. */
#include "terrain/shaping/shore.h"

#include "terrain/shaping/shore_kernel.h"

void shore_distance(Device *device, float *distance_m, const float *height_m, Grid grid,
                    float reach_m) {
    const int mark = device_mark(device);
    const int cells = grid_cells(grid);
    ShoreWays ways[2];
    for (int i = 0; i < 2; i++) {
        ways[i].x_m = DEVICE_NEW(device, float, cells);
        ways[i].y_m = DEVICE_NEW(device, float, cells);
    }
    RUN_CELLS(device, shore_seed, grid, .ways = ways[0], .height_m = height_m, .grid = grid);
    const int farthest =
        mini(floor_to_int(reach_m / grid_cell_least_m(grid)), maxi(grid.width, grid.height));
    int stride = 1;
    while (2 * stride <= farthest) {
        stride *= 2;
    }
    int now = 0;
    /* A second round of single steps mends most of the method's few errors. */
    for (stride *= 2; stride > 0; stride /= 2, now = !now) {
        RUN_CELLS(device, shore_jump, grid, .to = ways[!now], .from = ways[now], .grid = grid,
                  .stride_x = clampi(stride / 2, 1, grid.width),
                  .stride_y = clampi(stride / 2, 1, grid.height));
    }
    RUN_LIST(device, shore_measure, cells, .distance_m = distance_m, .ways = ways[now],
             .height_m = height_m, .sea_m = grid_sea_m(grid), .reach_m = reach_m);
    device_release(device, mark);
}
