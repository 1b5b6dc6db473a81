/* The distance from the shore, by jump flooding (Rong and Tan 2006), and the coast's profile. */
#include "terrain/shaping/sea_kernel.h"

#include "device/dialect.h"
#include "math/smooth.h"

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

LIST_KERNEL(sea_mark) {
    a->wet[i] = a->height_m[i] < a->sea_m ? 1.0f : 0.0f;
}

/* A straight coast has an openness of a half, a bay less and a headland more. */
KERNEL_INLINE float exposure(float openness) {
    return smoothstep(0.2f, 0.5f, openness);
}

LIST_KERNEL(coast_retreat) {
    const float weakness = clampf(fmaf(1.3f, a->roughness[i], 0.8f), 0, 2);
    a->inland_m[i] -= a->retreat_m * weakness * exposure(a->openness[i]);
}

#define BEACH_SLOPE 0.04f
/* A beach buries ground up to this many times its own height; higher ground stands behind it. */
#define BEACH_REACH 6.0f
/* The share of the drowned relief that shows through the shelf. */
#define SHELF_RELIEF 0.15f
/* Between these distances, in widths of the shelf, it gives way to the old bed. */
#define SHELF_EDGE 0.7f
#define SHELF_FOOT 2.0f

/* Under water, depth grows as distance^(2/3), the profile of a shore in balance with its waves
 * (Dean 1977). On land a cliff rises from the shore until it meets the ground, and where the
 * ground is low and sheltered a beach takes its place. */
LIST_KERNEL(coast_shape) {
    const float was_m = a->ground.height_m[i];
    const float z = was_m - a->sea_m;
    const float exposed = exposure(a->openness[i] + 0.1f);
    const float inland_m = fmaf(a->ragged_m * exposed, a->roughness[i], a->inland_m[i]);

    const float near_m = maxf(-inland_m, 0);
    const float out_m = mix(near_m, maxf(-a->offshore_m[i], 0.5f * near_m),
                            smoothstep(0, 0.3f, near_m / a->shelf_m));
    const float out = minf(out_m / a->shelf_m, SHELF_FOOT);
    const float shelf_m = -a->shelf_depth_m * math_pow(out, 2.0f / 3);
    const float showing =
        mix(SHELF_RELIEF * saturate(3 * out), 1, smoothstep(SHELF_EDGE, SHELF_FOOT, out));
    const float bed_m = mix(shelf_m, smooth_min(z, 0.5f * shelf_m, -shelf_m), showing);

    const float foot_m = maxf(inland_m, 0);
    const float cliff_m = a->cliff_slope * foot_m * saturate(foot_m / a->cell_m);
    const float sand_m = BEACH_SLOPE * foot_m;
    const float low = smoothstep(BEACH_REACH, 1, z / (BEACH_SLOPE * a->beach_m));
    const float sandy = low * smoothstep(1.6f, 0.6f, foot_m / a->beach_m);
    const float cut_m = maxf(z - cliff_m, 0) * smoothstep(1, 0.5f, cliff_m / TALLEST_CLIFF_M);
    const float land_m = mix(z - cut_m, sand_m, sandy);

    const float shaped_m = inland_m > 0 ? land_m : bed_m;
    ground_set(a->ground, i, shaped_m == z ? was_m : shaped_m + a->sea_m);
    const float laid_m = maxf(shaped_m - z, inland_m > 0 ? sandy : 0);
    a->ground.sediment_m[i] += a->booked * laid_m;
    a->snow_m[i] *= shaped_m < 0 ? 0.0f : 1.0f;
}
