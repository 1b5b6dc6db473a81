/* The sky view factor of a slope (Dozier and Frew 1990) is the mean over directions of
 *
 *   cos S (sin² H - g (H - sin H cos H)),
 *
 * with S the slope, g its rise in that direction, and H the angle from the zenith to the horizon,
 * which lies under neither the level nor the slope's own plane. */
#include "terrain/maps/occlusion_kernel.h"

#include "device/dialect.h"

#define NO_GROUND_M (-1e20f)
#define STEEPEST_RISE 1e6f

RAGGED_KERNEL(horizon_pad, 3) {
    const Grid grid = a->grid;
    const int x = c.x - a->margin_x;
    const int y = c.y - a->margin_y;
    const bool ground =
        grid.edges == EDGES_WRAP || (x >= 0 && y >= 0 && x < grid.width && y < grid.height);
    a->padded_m[c.i] = ground ? a->height_m[grid_index(grid, x, y)] : NO_GROUND_M;
}

STENCIL_KERNEL(horizon_add, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float rise = fmaf(gradient.x, a->east, gradient.y * a->south);
    const int here = a->first + c.y * a->pitch + c.x;
    float horizon = maxf(rise, 0);
    UNROLL
    for (int s = 0; s < HORIZON_STRIDES; s++) {
        const float aside_m =
            fmaf(gradient.x, a->aside_east_m[s], gradient.y * a->aside_south_m[s]);
        const float climb_m = a->padded_m[here + a->offsets[s]] - a->height_m[c.i] - aside_m;
        horizon = maxf(horizon, climb_m * a->per_m[s]);
    }
    horizon = minf(horizon, STEEPEST_RISE);
    const float sine2 = 1 / fmaf(horizon, horizon, 1);
    const float seen = sine2 - rise * (math_atan2(1, horizon) - horizon * sine2);
    const float upright = 1 / length2(length2(gradient.x, gradient.y), 1);
    a->open[c.i] = saturate(fmaf(a->share * upright, maxf(seen, 0), a->open[c.i]));
}
