/* slope = atan |∇z|, and the normal is (-∇z, 1) made unit. */
#include "terrain/maps/surface_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

STENCIL_KERNEL(slope_find, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    a->slope_deg[c.i] = math_atan(length2(gradient.x, gradient.y)) * (1 / RADIANS_PER_DEGREE);
}

STENCIL_KERNEL(normal_find, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float half_up =
        0.5f * math_rsqrt(fmaf(gradient.x, gradient.x, fmaf(gradient.y, gradient.y, 1)));
    a->east[c.i] = fmaf(-gradient.x, half_up, 0.5f);
    a->north[c.i] = fmaf(gradient.y, half_up, 0.5f); /* rows run south */
    a->up[c.i] = half_up + 0.5f;
}
