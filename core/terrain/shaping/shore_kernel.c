/* The distance from the shore, by jump flooding (Rong and Tan 2006). */
#include "terrain/shaping/shore_kernel.h"

#include "device/dialect.h"
#include "grid/offset.h"

#define FAR_M 1e12f

/* One over the signed distance at which the ground crosses the sea on the way to either
 * neighbour, or 0 if it does not. */
KERNEL_INLINE float crossing_nearness(float here_m, float back_m, float on_m, float cell_m) {
    const float per_m = 1 / (maxf(fabsf(here_m), 1e-6f) * cell_m);
    const float least = 1 / cell_m;
    const float back = maxf(fabsf(back_m - here_m) * per_m, least);
    const float on = maxf(fabsf(on_m - here_m) * per_m, least);
    const float crossed_back = (back_m < 0) != (here_m < 0) ? back : 0;
    const float crossed_on = (on_m < 0) != (here_m < 0) ? on : 0;
    return crossed_on > crossed_back ? crossed_on : -crossed_back;
}

/* The nearest point of the line through the crossings on both axes. */
STENCIL_KERNEL(shore_seed, 1) {
    const Grid grid = a->grid;
    const float sea_m = grid.sea.level_m;
    const float *z = a->height_m;
    const float x = crossing_nearness(z[c.i] - sea_m, z[grid_near(grid, c, -1, 0)] - sea_m,
                                      z[grid_near(grid, c, 1, 0)] - sea_m, grid.cell_x_m);
    const float y = crossing_nearness(z[c.i] - sea_m, z[grid_near(grid, c, 0, -1)] - sea_m,
                                      z[grid_near(grid, c, 0, 1)] - sea_m, grid.cell_y_m);
    const float square = fmaf(x, x, y * y);
    const float per_square = 1 / maxf(square, 1e-30f);
    a->ways.x_m[c.i] = square > 0 ? x * per_square : FAR_M;
    a->ways.y_m[c.i] = y * per_square;
}

GRID_KERNEL(shore_jump) {
    const Grid grid = a->grid;
    float best_x_m = FAR_M;
    float best_y_m = 0;
    float best = FAR_M * FAR_M;
    UNROLL
    for (int way = 0; way < 9; way++) {
        const int dx = step_within(c.x, (way % 3 - 1) * a->stride_x, grid.width, grid.edges);
        const int dy = step_within(c.y, (way / 3 - 1) * a->stride_y, grid.height, grid.edges);
        const int there = step_index(grid, c, dx, dy);
        const float x_m = fmaf((float)dx, grid.cell_x_m, a->from.x_m[there]);
        const float y_m = fmaf((float)dy, grid.cell_y_m, a->from.y_m[there]);
        const float square = fmaf(x_m, x_m, y_m * y_m);
        best_x_m = square < best ? x_m : best_x_m;
        best_y_m = square < best ? y_m : best_y_m;
        best = minf(square, best);
    }
    a->to.x_m[c.i] = best_x_m;
    a->to.y_m[c.i] = best_y_m;
}

LIST_KERNEL(shore_measure) {
    const float distance_m = minf(length2(a->ways.x_m[i], a->ways.y_m[i]), a->reach_m);
    a->distance_m[i] = a->height_m[i] < a->sea_m ? -distance_m : distance_m;
}
