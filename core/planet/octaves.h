/* Sums of solid noise. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

#define OCTAVE_STEP 2.03

/* The first has height 1. */
typedef struct {
    double radius_m;
    double feature_m; /* the side of its cells */
    double gain;      /* each one's height over the last's */
    int count;
    uint32_t seed;
} OctaveSum;

/* As many as reach down to cells of `finest_m`. */
INLINE OctaveSum octaves_between(uint32_t seed, double radius_m, double feature_m, double finest_m,
                                 double gain) {
    const float steps =
        math_log2((float)(feature_m / maxd(finest_m, radius_m / SOLID_MOST_CELLS))) /
        math_log2((float)OCTAVE_STEP);
    const OctaveSum octaves = {radius_m, feature_m, gain, maxi(floor_to_int(steps), 0) + 1, seed};
    return octaves;
}
