/* The kernels of terrace and strata. Both sort the ground into beds by a level: its height in the
 * pile of beds. */
#pragma once
#include "terrain/shaping/ground.h"

typedef struct {
    float thickness_m; /* on average */
    float unevenness;  /* 0 to 1 */
    float steepening;  /* of the hardest bed's riser over the ground that it was; 1 or more */
    float soft_share;  /* of the beds, which make no ledge */
    uint32_t seed;
} Beds;

/* Adds the height, and the depth to which the beds have dipped, to the noise in `level_m`. */
typedef struct {
    float *level_m;
    const float *height_m;
    Grid grid;
    float dip_east, dip_north; /* fall over run */
} beds_tilt_args;

typedef struct {
    Ground ground;
    const float *level_m;
    Grid grid;
    Beds beds;
} terraces_cut_args;

typedef struct {
    Ground ground;
    const float *level_m;
    const float *patchiness; /* noise: ledges fade where it is low */
    Grid grid;
    Beds beds;
} ledges_cut_args;

extern const Kernel beds_tilt, terraces_cut, ledges_cut;

/* From a sharpness of 0 to 1. */
INLINE float beds_steepening(float sharpness) {
    const float most_doublings = 5;
    return math_exp2(most_doublings * sharpness);
}
