/* A preset's materials as kernels see them: coats of paint, each over those before it.
 * Valid as C and as CUDA. */
#pragma once
#include "terrain/maps/period.h"

enum { MAX_COATS = 16, RAMP_BINS = 1024 };

typedef struct {
    const uint8_t *mask; /* by cell, or NULL for everywhere */
    /* NULL for one colour. Otherwise the ramp's integral from its start, at RAMP_BINS + 1 places,
     * which gives the mean over any stretch: bands too fine to see blend instead of flickering. */
    const Vec3 *sums;
    const float *values; /* by cell, what drives the ramp; NULL for the height */
    Vec3 first, last;    /* the colours before and after a ramp */
    float from, per_unit;
    float jitter, jitter_feature_m; /* the first in lengths of the ramp */
    float opacity;
    float roughness; /* under 0 to go by the slope */
    uint32_t seed;
    int repeats;
} Coat;

typedef struct {
    /* The twin check clears the padding of arguments. gcc 12 clears the wrong bytes after a long
     * array of structs, unless that lies in a union. */
    union {
        Coat list[MAX_COATS];
    };
    int count;
} Coats;

/* A point among four cells. */
typedef struct {
    int nw, ne, sw, se;
    float east, south; /* from 0 to 1 */
} Among;

INLINE Among among_one(int cell) {
    const Among among = {cell, cell, cell, cell, 0, 0};
    return among;
}

INLINE float among_blend(Among at, float nw, float ne, float sw, float se) {
    return mix(mix(nw, ne, at.east), mix(sw, se, at.east), at.south);
}

/* From 0 to 1, before opacity. */
INLINE float coat_mask(const Coat *coat, Among at) {
    const uint8_t *m = coat->mask;
    return m ? among_blend(at, m[at.nw], m[at.ne], m[at.sw], m[at.se]) / UINT8_MAX : 1;
}

/* The share of a cell that no coat hides. */
INLINE float coats_gap(const Coats *coats, int cell) {
    float gap = 1;
    for (int k = 0; k < coats->count; k++) {
        gap *= 1 - coats->list[k].opacity * coat_mask(&coats->list[k], among_one(cell));
    }
    return gap;
}

/* The ramp runs from 0 to 1. */
INLINE Vec3 ramp_integral(const Coat *coat, float to) {
    const float within = coat->repeats ? to - floorf(to) : saturate(to);
    const int bin = mini((int)(within * RAMP_BINS), RAMP_BINS - 1);
    const Vec3 sum =
        vec3_mix(coat->sums[bin], coat->sums[bin + 1], within * RAMP_BINS - (float)bin);
    const Vec3 beyond = coat->repeats ? coat->sums[RAMP_BINS] : to < 0 ? coat->first : coat->last;
    return vec3_step(sum, beyond, to - within);
}

INLINE Vec3 ramp_mean(const Coat *coat, float middle, float width) {
    const float widest = 16;
    const float half = 0.5f * clampf(width, 1.0f / RAMP_BINS, widest);
    if (!coat->repeats && (middle <= -half || middle >= 1 + half)) {
        return middle < 0 ? coat->first : coat->last;
    }
    middle -= coat->repeats ? floorf(middle) : 0;
    const Vec3 sum =
        vec3_sub(ramp_integral(coat, middle + half), ramp_integral(coat, middle - half));
    return vec3_scale(sum, 0.5f / half);
}

/* What a coat's colour depends on. */
typedef struct {
    Among among;
    Vec3 at_m;
    Period period_m;
    float blur_m, blur_cells; /* the span of a pixel: in height, and along the ground */
    float waver_m;            /* grain, added to the height */
} Dab;

INLINE Vec3 coat_color(const Coat *coat, const Dab *dab) {
    if (!coat->sums) {
        return coat->first;
    }
    float value = dab->at_m.z + dab->waver_m;
    float blur = dab->blur_m;
    if (coat->values) {
        const Among at = dab->among;
        const float *v = coat->values;
        value = among_blend(at, v[at.nw], v[at.ne], v[at.sw], v[at.se]);
        blur = dab->blur_cells * 0.7f * length2(v[at.se] - v[at.nw], v[at.sw] - v[at.ne]);
    }
    float along = clampf((value - coat->from) * coat->per_unit, -1e6f, 1e6f);
    if (coat->jitter != 0) {
        const float per_m = 1 / coat->jitter_feature_m;
        const Period period = {dab->period_m.x * per_m, dab->period_m.y * per_m};
        along += coat->jitter *
                 period_patches(period, coat->seed, dab->at_m.x * per_m, dab->at_m.y * per_m);
    }
    return ramp_mean(coat, along, blur * fabsf(coat->per_unit));
}
