/* Gradient noise on a plane, for a form that has axes of its own. It costs a third of solid noise.
 * Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

INLINE double flat_corner(uint32_t hash, double x, double y) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash = (hash ^ hash >> 13) * 0x846ca68bu;
    return fmad((double)(int32_t)hash, x, (double)(int32_t)(hash << 12) * y);
}

/* Mean 0, deviation about 0.3, and rarely beyond ±1. In cells, of which there are under 2^31. */
INLINE double flat_noise(uint32_t seed, double x, double y) {
    const double u = x - floor(x);
    const double v = y - floor(y);
    const uint32_t left = (uint32_t)(int32_t)floor(x) * HASH_STEP_X + seed;
    const uint32_t low = (uint32_t)(int32_t)floor(y) * HASH_STEP_Y;
    const uint32_t right = left + HASH_STEP_X;
    const uint32_t high = low + HASH_STEP_Y;
    const double across = u * u * fmad(-2, u, 3);
    return 1.8 * 0x1p-31 *
           mixd(mixd(flat_corner(left ^ low, u, v), flat_corner(right ^ low, u - 1, v), across),
                mixd(flat_corner(left ^ high, u, v - 1), flat_corner(right ^ high, u - 1, v - 1),
                     across),
                v * v * fmad(-2, v, 3));
}
