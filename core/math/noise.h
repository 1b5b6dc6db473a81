/* Gradient noise (Perlin 1985, with the quintic fade of Perlin 2002). The gradients come from a
 * hash instead of a table, which keeps gathers out of vector code. */
#pragma once
#include "math/hash.h"

#define NOISE_ENDLESS 0x7fffffff

/* The two halves of the hash are the gradient, each scaled by 2^31. */
INLINE float noise_corner(uint32_t column, uint32_t row, float dx, float dy) {
    uint32_t hash = column ^ row;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash ^= hash >> 16;
    return fmaf((float)(int32_t)hash, dx, (float)(int32_t)(hash << 16) * dy);
}

INLINE float noise_fade(float t) {
    return t * t * t * fmaf(t, fmaf(t, 6, -15), 10);
}

/* Mean 0, deviation about 0.3, and rarely beyond ±1. One lattice cell is one unit. The lattice
 * repeats after the given periods, for coordinates from 0 to under twice the period.
 * Coordinates must lie within ±1e9. */
INLINE float noise_periodic(uint32_t seed, float x, float y, int32_t period_x, int32_t period_y) {
    const float floor_x = floorf(x);
    const float floor_y = floorf(y);
    const float dx = x - floor_x;
    const float dy = y - floor_y;
    int32_t x0 = (int32_t)floor_x;
    int32_t y0 = (int32_t)floor_y;
    x0 -= x0 >= period_x ? period_x : 0;
    y0 -= y0 >= period_y ? period_y : 0;
    const uint32_t west = (uint32_t)x0 * HASH_STEP_X;
    const uint32_t north = (uint32_t)y0 * HASH_STEP_Y;
    const uint32_t east = x0 + 1 == period_x ? 0 : west + HASH_STEP_X;
    const uint32_t south = y0 + 1 == period_y ? 0 : north + HASH_STEP_Y;
    const float u = noise_fade(dx);
    const float top = mix(noise_corner(west + seed, north, dx, dy),
                          noise_corner(east + seed, north, dx - 1, dy), u);
    const float bottom = mix(noise_corner(west + seed, south, dx, dy - 1),
                             noise_corner(east + seed, south, dx - 1, dy - 1), u);
    return mix(top, bottom, noise_fade(dy)) * (1.7f * 0x1p-31f);
}

INLINE float noise_perlin(uint32_t seed, float x, float y) {
    return noise_periodic(seed, x, y, NOISE_ENDLESS, NOISE_ENDLESS);
}
