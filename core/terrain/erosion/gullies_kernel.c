/* Roughness, crests, hollows, and the record of them all. */
#include "terrain/erosion/gullies_kernel.h"

#include "device/dialect.h"

/* Roughness for gullies to start from: much on cliffs, and little on slopes that would hold soil.
 */
STENCIL_KERNEL(slopes_roughen, 1) {
    const Gradient gradient = grid_gradient(a->grid, a->height_m, c);
    const float slope = minf(length2(gradient.x, gradient.y), 1.2f);
    const float roughness = clampf(a->roughness[c.i], 0, 1.6f);
    a->to[c.i] = fmaf(a->scale_m * roughness * slope * slope, a->noise[c.i], a->height_m[c.i]);
}

/* Enlarging rounds a crest off. This lifts a cell that stands above both neighbours on some line by
 * part of the lesser drop, which leaves slopes and hollows alone. */
STENCIL_KERNEL(crests_sharpen, 1) {
    const float z = a->height_m[c.i];
    float proud_m = 0;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS / 2; link++) {
        const float ahead_m = a->height_m[grid_near(a->grid, c, link_dx(link), link_dy(link))];
        const float behind_m = a->height_m[grid_near(a->grid, c, -link_dx(link), -link_dy(link))];
        proud_m += maxf(z - maxf(ahead_m, behind_m), 0);
    }
    a->to[c.i] = fmaf(0.25f * a->amount, proud_m, z);
}

/* Fills hollows, except as far as the coarser level has a lake there. */
LIST_KERNEL(pits_fill) {
    a->height_m[i] =
        fmaf(a->share, maxf(fmaf(-2, maxf(a->lake_m[i], 0), a->depth_m[i]), 0), a->height_m[i]);
}

LIST_KERNEL(wear_settle) {
    const float worn_m = a->ledger.wear_m[i] - a->height_m[i];
    a->ledger.wear_m[i] = 0;
    ledger_record(a->ledger, i, -worn_m);
}
