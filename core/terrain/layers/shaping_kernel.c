/* A finer level may reach a little past the base's range. Remapping keeps that excess as it is,
 * so that no peak is cut flat. */
#include "terrain/layers/shaping_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

/* A base that is nearly level would otherwise stretch a finer level's detail without bound. */
#define MOST_SHARE 100.0f

LIST_KERNEL(heights_stretch) {
    const float share = clampf(span_share(a->from, a->height_m[i]), -MOST_SHARE, MOST_SHARE);
    a->height_m[i] = mix(a->to_low_m, a->to_high_m, share);
}

LIST_KERNEL(heights_power) {
    const float share = saturate(span_share(a->span, a->height_m[i]));
    a->height_m[i] = fmaf(math_pow(share, a->exponent) - share, a->span.size_m, a->height_m[i]);
}

LIST_KERNEL(heights_curve) {
    const float share = saturate(span_share(a->span, a->height_m[i]));
    float curve = a->first;
    UNROLL
    for (int s = 0; s < REMAP_SEGMENTS; s++) {
        const float t = saturate((share - a->segments[s].x) * a->segments[s].per_run);
        const float bend = fmaf(1 - t, a->segments[s].leaving, -t * a->segments[s].arriving);
        curve += fmaf(a->segments[s].rise, t * t * fmaf(-2, t, 3), t * (1 - t) * bend);
    }
    a->height_m[i] = fmaf(curve - share, a->span.size_m, a->height_m[i]);
}

/* There is no ground to fetch from beyond an edge, so the shift across it dies away before it. */
KERNEL_INLINE float shifted(int at, float shift, float reach, int size, Edges edges) {
    const float room = (float)mini(at, size - 1 - at);
    const float to =
        fmaf(shift, edges == EDGES_WRAP ? 1 : room / (room + reach + 1e-6f), (float)at);
    return edges == EDGES_WRAP ? fmaf(-floorf(to / (float)size), (float)size, to) : to;
}

RAGGED_KERNEL(field_warp, 20) {
    const float x = shifted(c.x, a->shift_x[c.i], a->reach_x, a->grid.width, a->grid.edges);
    const float y = shifted(c.y, a->shift_y[c.i], a->reach_y, a->grid.height, a->grid.edges);
    a->to[c.i] = maxf(grid_sample(a->grid, a->from, x, y), a->least);
}
