/* Roughness, crests, hollows, and the record of them all. */
#include "terrain/erosion/fine_gullies_kernel.h"

#include "device/dialect.h"

#define PATCH_CONTRAST 0.25f
/* Sediment this deep, in cell sizes, makes gentle ground a floor. */
#define FLOOR_DEPTH_CELLS 0.3f
/* No rock is this strong, but floors and masked ground are. */
#define FIXED_STRENGTH 4.0f
#define LEAST_RAIN 1e-4f
#define MOST_LIFT_CELLS 0.4f

KERNEL_INLINE float freedom(float strength) {
    return smoothstep(FIXED_STRENGTH, 2 * (1 + PATCH_CONTRAST), strength);
}

/* Rock differs from face to face. Floors and fans soak up their rain, and stay whole as dry
 * ground does. */
STENCIL_KERNEL(rock_vary, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float floored =
        smoothstep(0, FLOOR_DEPTH_CELLS * grid_cell_m(a->grid), a->sediment_m[c.i]) *
        smoothstep(0.36f, 0.22f, length2(gradient.x, gradient.y));
    const float rock = a->bodies[c.i] * fmaf(PATCH_CONTRAST, clampf(a->noise[c.i], -1, 1), 1);
    a->bodies[c.i] =
        maxf(rock / maxf(mix(1, a->rain[c.i], a->masked), LEAST_RAIN), floored * FIXED_STRENGTH);
}

/* Roughness for gullies to start from: much on cliffs, and little on slopes that would hold soil.
 */
STENCIL_KERNEL(slopes_roughen, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float slope = minf(length2(gradient.x, gradient.y), 1.2f);
    const float roughness = minf(1 / a->bodies[c.i], 1);
    a->to[c.i] = fmaf(a->scale_m * roughness * slope * slope, a->noise[c.i], a->height_m[c.i]);
}

LIST_KERNEL(drift_undo) {
    a->height_m[i] = fmaf(-freedom(a->bodies[i]), a->drift_m[i], a->height_m[i]);
}

/* Enlarging rounds a crest off. This lifts a cell that stands above both neighbours on some line by
 * part of the lesser drop, which leaves slopes and hollows alone. */
STENCIL_KERNEL(crests_sharpen, 1) {
    const float z = a->height_m[c.i];
    float proud_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS / 2; link++) {
        const float ahead_m = a->height_m[link_end(a->grid, c, link)];
        const float behind_m = a->height_m[grid_near(a->grid, c, -link_dx(link), -link_dy(link))];
        proud_m += maxf(z - maxf(ahead_m, behind_m), 0);
    }
    const float lift_m = minf(0.25f * proud_m, MOST_LIFT_CELLS * grid_cell_m(a->grid));
    a->to[c.i] = fmaf(a->amount * freedom(a->bodies[c.i]), lift_m, z);
}

/* Fills hollows, except as far as the coarser level has a lake there. */
LIST_KERNEL(pits_fill) {
    a->height_m[i] = fmaf(a->share * mix(1, a->rain[i], a->masked),
                          maxf(fmaf(-2, maxf(a->lake_m[i], 0), a->depth_m[i]), 0), a->height_m[i]);
}

LIST_KERNEL(wear_settle) {
    const float worn_m = a->ledger.wear_m[i] - a->height_m[i];
    a->ledger.wear_m[i] = 0;
    ledger_record(a->ledger, i, -worn_m);
}
