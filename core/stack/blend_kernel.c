/* A weight of 0 or 1 gives one side exactly. */
#include "stack/blend_kernel.h"

#include "device/dialect.h"

LIST_KERNEL(mask_narrow) {
    const float outside = maxf(a->from - a->weights[i], a->weights[i] - a->to);
    const float fade = maxf(a->fade, 1e-30f);
    a->weights[i] = smoothstep(fade, 0, clampf(outside, 0, fade));
}

LIST_KERNEL(mask_finish) {
    a->weights[i] = fmaf(a->rise, saturate(a->weights[i]), a->outside);
}

LIST_KERNEL(mask_join) {
    const float flip = (float)a->any;
    a->weights[i] = fabsf(flip - (flip - a->weights[i]) * (flip - a->part[i]));
}

LIST_KERNEL(layer_blend) {
    const float before = a->before[i];
    const float after = a->after[i];
    const float weight = a->weights[i];
    /* Every blend is a form of this one expression, which keeps the loop free of branches. */
    const float own = (float)(a->blend == BLEND_ADD || a->blend == BLEND_SUBTRACT);
    const float product = (float)(a->blend == BLEND_MULTIPLY);
    const float sign = 1 - product - 2 * (float)(a->blend == BLEND_SUBTRACT);
    const float least = fmaf((float)(a->blend != BLEND_MAX), -4 * HIGHEST_M, before);
    const float most = fmaf((float)(a->blend != BLEND_MIN), 4 * HIGHEST_M, before);
    const float joined = fmaf(fmaf(product, before, sign), after, own * before);
    const float blended = clampf(clampf(joined, least, most), -HIGHEST_M, HIGHEST_M);
    a->after[i] = weight < 1 ? mix(before, blended, weight) : blended;
}

LIST_KERNEL(detail_bury) {
    a->height_m[i] = mix(a->height_m[i], a->smooth_m[i], saturate(a->cover_m[i] / a->burying_m));
}
