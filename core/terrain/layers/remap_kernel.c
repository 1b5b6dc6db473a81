/* A finer level may reach a little past the base's range. Remapping keeps that excess as it is,
 * so that no peak is cut flat. */
#include "terrain/layers/remap_kernel.h"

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
