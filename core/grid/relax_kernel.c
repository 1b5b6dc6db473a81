/* A damped Jacobi sweep of T ∇²z - (1 - T) ∇⁴z = 0, the spline in tension of Smith and Wessel
 * (1990), in cells and not in metres. The result is brought back within its bounds. */
#include "grid/relax_kernel.h"

#include "device/dialect.h"

/* The stencils' largest eigenvalues are 8 and 64. */
#define MEMBRANE_RATE 0.2f
#define PLATE_RATE 0.025f
/* On a coarser level a cell is partly held. Beyond this share it does not move. */
#define MOST_HELD 0.25f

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
    const float moved = a->from[c.i] + mix(-PLATE_RATE * bend, MEMBRANE_RATE * sag, a->tension);
    const float slack = a->held[c.i] < MOST_HELD ? a->slack : 0;
    const float anchor = a->anchor[c.i];
    a->to[c.i] = clampf(flush_tiny(moved), anchor - slack, anchor + slack);
}

STENCIL_KERNEL(rough_find, 1) {
    const Grid grid = a->grid;
    const float *z = a->height_m;
    const float across =
        (z[grid_near(grid, c, -1, 0)] - z[c.i]) + (z[grid_near(grid, c, 1, 0)] - z[c.i]);
    const float down =
        (z[grid_near(grid, c, 0, -1)] - z[c.i]) + (z[grid_near(grid, c, 0, 1)] - z[c.i]);
    a->held[c.i] = maxf(fabsf(across), fabsf(down)) > a->most_bend_m ? 1.0f : 0.0f;
}
