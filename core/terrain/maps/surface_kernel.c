/* slope = atan |∇z|, aspect is the bearing of -∇z, curvature = -∇²z, and the normal is (-∇z, 1)
 * made unit. */
#include "terrain/maps/surface_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

STENCIL_KERNEL(slope_find, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    a->map[c.i] = math_atan(length2(gradient.x, gradient.y)) * (1 / RADIANS_PER_DEGREE);
}

STENCIL_KERNEL(aspect_find, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    /* Adding 0 takes the sign off a zero, which would turn level ground round. */
    const float turn = math_atan2(0 - gradient.x, gradient.y + 0) * (1 / RADIANS_PER_DEGREE);
    const float bearing = turn < 0 ? turn + 360 : turn;
    a->map[c.i] = bearing < 360 ? bearing : 0;
}

/* The second difference along one axis. A cell on an edge takes that of the next one in. */
KERNEL_INLINE float bend_m(const curvature_find_args *a, Cell c, int dx, int dy) {
    const Grid grid = a->grid;
    if (!c.inner && grid.edges != EDGES_WRAP) {
        if (grid.width <= 2 * dx || grid.height <= 2 * dy) {
            return 0;
        }
        c.x = clampi(c.x, dx, grid.width - 1 - dx);
        c.y = clampi(c.y, dy, grid.height - 1 - dy);
    }
    const float middle_m = a->height_m[grid_near(grid, c, 0, 0)];
    return (middle_m - a->height_m[grid_near(grid, c, dx, dy)]) +
           (middle_m - a->height_m[grid_near(grid, c, -dx, -dy)]);
}

STENCIL_KERNEL(curvature_find, 1) {
    a->map[c.i] = bend_m(a, c, 1, 0) / (a->grid.cell_x_m * a->grid.cell_x_m) +
                  bend_m(a, c, 0, 1) / (a->grid.cell_y_m * a->grid.cell_y_m);
}

STENCIL_KERNEL(normal_find, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float half_up =
        0.5f * math_rsqrt(fmaf(gradient.x, gradient.x, fmaf(gradient.y, gradient.y, 1)));
    a->east[c.i] = fmaf(-gradient.x, half_up, 0.5f);
    a->north[c.i] = fmaf(gradient.y, half_up, 0.5f); /* rows run south */
    a->up[c.i] = half_up + 0.5f;
}
