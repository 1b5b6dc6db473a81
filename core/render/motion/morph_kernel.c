/* rank = prominence - log2(drained area) / DOUBLINGS, where prominence runs from -1 in a valley to
 * 1 on a ridge. Each cell changes smoothly over a part of the time that starts with the square of
 * its rank, since few cells have a low one. The weights are chosen by eye. */
#include "render/motion/morph_kernel.h"

#include "device/dialect.h"
#include "math/elementary.h"

#define DOUBLINGS 7.0f
#define CELL_TIME 0.52f /* the share of the whole that one cell takes */

/* Water comes when so little of the first state is left. A lake must be nearly level by then. */
#define STREAMS_SPRING 0.7f
#define LAKES_FILL 0.25f

LIST_KERNEL(morph_stray) {
    a->to[i] = fabsf(a->height[i] - a->surroundings[i]);
}

LIST_KERNEL(morph_rank) {
    const float above_m = a->height[i] - a->surroundings[i];
    const float prominence = above_m / maxf(length2(above_m, 2 * a->stray[i]), 1e-6f);
    a->rank[i] = prominence - math_log2(maxf(a->rank[i] / a->cell_m2, 1)) * (1 / DOUBLINGS);
}

LIST_KERNEL(morph_weigh) {
    const float rank = saturate((a->rank[i] - a->least) * a->per_rank);
    const float to_come = (1 - a->share) - (1 - CELL_TIME) * (1 - rank * rank);
    a->left[i] = smoothstep(0, 0.999f * CELL_TIME, to_come);
}

LIST_KERNEL(morph_floats) {
    a->to[i] = mix(a->last[i], a->first[i], a->left[i]);
}

SCATTER_KERNEL(morph_bytes, 5) {
    const size_t start = (size_t)i * (size_t)a->cell_bytes;
    for (size_t k = start; k < start + (size_t)a->cell_bytes; k++) {
        a->to[k] = (uint8_t)(int32_t)(mix(a->last[k], a->first[k], a->left[i]) + 0.5f);
    }
}

SCATTER_KERNEL(morph_waters, 5) {
    if (a->reaches) {
        const float flowing = smoothstep(STREAMS_SPRING, 0, a->left[i]);
        StreamReach reach = a->last.reaches[i];
        reach.half_width = (uint16_t)(int32_t)(flowing * (float)reach.half_width);
        reach.around = flowing > 0 ? reach.around : 0;
        a->reaches[i] = reach;
    }
    if (a->lake_m) {
        a->lake_m[i] = mix(a->last.lake_m[i], LAKE_FAR_M, smoothstep(0, LAKES_FILL, a->left[i]));
    }
}

LIST_KERNEL(morph_higher) {
    a->to[i] = maxf(a->first[i], a->last[i]);
}
