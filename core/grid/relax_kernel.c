/* A damped Jacobi sweep of T ∇²z - (1 - T) ∇⁴z = 0, the spline in tension of Smith and Wessel
 * (1990), in cells and not in metres. The result is brought back within its bounds. */
#include "grid/relax_kernel.h"

#include "device/dialect.h"
#include "grid/graph.h"

/* The stencils' largest eigenvalues are 8 and 64. */
#define MEMBRANE_RATE 0.2f
#define PLATE_RATE 0.025f
/* A cell that is partly held is drawn back by that share. Beyond this one it does not move. */
#define MOST_HELD 0.25f
/* In steps. Rounding alone bends a plane by under two, and a lone riser slopes by about a half. */
#define ROUNDING_BEND 2.5f
#define TERRACED_SLOPE 0.6f
#define UNTERRACED_SLOPE 1.5f
#define UNTERRACED_HELD 0.2f

/* Over the four cells that (dx, dy) reaches in quarter turns. */
KERNEL_INLINE float rise_around(const relax_sweep_args *a, Cell c, int dx, int dy) {
    const float *z = a->from;
    const float own = z[c.i];
    return ((z[grid_near(a->grid, c, dx, dy)] - own) + (z[grid_near(a->grid, c, -dx, -dy)] - own)) +
           ((z[grid_near(a->grid, c, -dy, dx)] - own) + (z[grid_near(a->grid, c, dy, -dx)] - own));
}

STENCIL_KERNEL(relax_sweep, 2) {
    const float sag = rise_around(a, c, 1, 0);
    const float bend = fmaf(-8, sag, fmaf(2, rise_around(a, c, 1, 1), rise_around(a, c, 2, 0)));
    const float own = a->from[c.i];
    const float held = a->held[c.i];
    const float anchor = a->anchor[c.i];
    const float pull =
        fmaf(held, anchor - own, mix(-PLATE_RATE * bend, MEMBRANE_RATE * sag, a->tension));
    const float slack = held < MOST_HELD ? a->slack : 0;
    a->to[c.i] = clampf(flush_tiny(own + pull), anchor - slack, anchor + slack);
}

/* Beside a riser the ground is half a step towards its other side. */
STENCIL_KERNEL(risers_find, 1) {
    const float own_m = a->height_m[c.i];
    float lowest_m = own_m;
    float highest_m = own_m;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link += 2) {
        lowest_m = minf(lowest_m, a->height_m[link_end(a->grid, c, link)]);
        highest_m = maxf(highest_m, a->height_m[link_end(a->grid, c, link)]);
    }
    const float half_m = a->grid.cell_x_m / 2;
    const float contour_m =
        own_m + (minf(highest_m - own_m, half_m) - minf(own_m - lowest_m, half_m));
    a->contours_m[c.i] = highest_m > lowest_m ? contour_m : 0;
    a->held[c.i] = highest_m > lowest_m ? 1.0f : 0.0f;
}

/* On a slope too steep for treads, rounding is only a grain, and more smoothing would cost detail.
 */
STENCIL_KERNEL(rough_find, 1) {
    const Grid grid = a->grid;
    const float *z = a->height_m;
    const float across =
        (z[grid_near(grid, c, -1, 0)] - z[c.i]) + (z[grid_near(grid, c, 1, 0)] - z[c.i]);
    const float down =
        (z[grid_near(grid, c, 0, -1)] - z[c.i]) + (z[grid_near(grid, c, 0, 1)] - z[c.i]);
    const Gradient gradient = grid_gradient(grid, z, c);
    const float partly = UNTERRACED_HELD * smoothstep(TERRACED_SLOPE, UNTERRACED_SLOPE,
                                                      length2(gradient.x, gradient.y));
    a->held[c.i] = maxf(fabsf(across), fabsf(down)) > ROUNDING_BEND * grid.cell_x_m ? 1.0f : partly;
}
