/* Tells known samples from voids, and finds where the two meet. */
#include "grid/voids_kernel.h"

#include "device/dialect.h"
#include "grid/graph.h"

LIST_KERNEL(samples_judge) {
    const uint32_t exponent = 0x7f800000u;
    const uint32_t bits = float_bits(a->field[i]);
    const bool finite = (bits & exponent) != exponent;
    a->field[i] = float_from_bits(finite ? bits : 0);
    a->valid[i] = finite ? 1.0f : 0.0f;
}

LIST_KERNEL(valid_round) {
    a->valid[i] = a->valid[i] < 0.5f ? 0.0f : 1.0f;
}

LIST_KERNEL(voids_overwrite) {
    const uint32_t own = float_bits(a->from[i]);
    const uint32_t other = a->bits;
    a->to[i] = float_from_bits(a->valid[i] < 0.5f ? other : own);
}

STENCIL_KERNEL(rim_find, 1) {
    float least = 1;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        least = minf(least, a->valid[link_end(a->grid, c, link)]);
    }
    a->rim[c.i] = a->valid[c.i] > least ? 1.0f : 0.0f;
}

STENCIL_KERNEL(shore_lower, 2) {
    const float own_m = a->from_m[c.i];
    float lowest_m = own_m;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const int near = link_end(a->grid, c, link);
        const float near_m = a->from_m[near];
        const float far_m = a->from_m[grid_near(a->grid, c, 2 * link_dx(link), 2 * link_dy(link))];
        const float onward_m = minf(near_m, maxf(near_m - (far_m - near_m), a->floor_m));
        lowest_m = minf(lowest_m, a->outside[near] > 0 ? own_m : onward_m);
    }
    a->to_m[c.i] = a->outside[c.i] > 0 ? lowest_m : own_m;
}
