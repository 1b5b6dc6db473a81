/* Tunnels along the curves where two noises are both 0, which widen into chambers where a third is
 * high. Valid as C and as CUDA. */
#pragma once
#include "math/smooth.h"
#include "volume/shapes/simplex.h"

typedef struct {
    float per_wavelength;
    float span_m; /* of one unit of noise */
    float radius_m, chamber_m;
    float depth_m;
} Warren;

/* The distance is scaled by this, to be no steeper than any other. */
#define WARREN_EASE 0.42f

OUTLINE float warren_distance_m(const Warren *warren, uint32_t seed, Vec3 at_m, float distance_m) {
    const float lip_m = WARREN_EASE * warren->radius_m;
    if (distance_m > WARREN_EASE * (warren->radius_m + warren->chamber_m) + 2 * lip_m) {
        return distance_m;
    }
    float values[4];
#if defined(FOR_AVX2)
#pragma omp simd
#endif
    for (int k = 0; k < 4; k++) {
        const float per_m = warren->per_wavelength * (k == 3 ? 5.3f : 1);
        values[k] = simplex_wobble(seed + (uint32_t)k * 0x632be5abu, at_m.x * per_m, at_m.y * per_m,
                                   at_m.z * per_m)
                        .value;
    }
    const float radius_m = warren->radius_m * (1 + 0.4f * values[3]) +
                           warren->chamber_m * smoothstep(0.05f, 0.8f, values[2]);
    const float hollow_m =
        WARREN_EASE * (radius_m - warren->span_m * length2(values[0], values[1]));
    return smooth_max(distance_m, smooth_min(hollow_m, distance_m + warren->depth_m, lip_m), lip_m);
}
