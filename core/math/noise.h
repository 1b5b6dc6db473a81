/* Gradient noise (Perlin 1985, with the quintic fade of Perlin 2002). The gradients come from a
 * hash instead of a table, which keeps gathers out of vector code. */
#pragma once
#include "math/hash.h"

/* The hash's top bits are the gradient's x and the next ones its y, each scaled by 2^31. */
INLINE float noise_corner(uint32_t column, uint32_t row, float dx, float dy) {
    const uint32_t hash = (column ^ row) * 0x2c1b3c6du;
    return fmaf((float)(int32_t)hash, dx, (float)(int32_t)(hash << 7) * dy);
}

INLINE float noise_fade(float t) {
    return t * t * t * fmaf(t, fmaf(t, 6, -15), 10);
}

/* Where a coordinate lies between two lattice lines, and their hashes. */
typedef struct {
    uint32_t before, after;
    float t;
} NoiseAxis;

INLINE NoiseAxis noise_axis(float at, uint32_t seed, uint32_t step) {
    const float line = floorf(at);
    const uint32_t before = (uint32_t)(int32_t)line * step + seed;
    const NoiseAxis axis = {before, before + step, at - line};
    return axis;
}

INLINE NoiseAxis noise_axis_periodic(float at, uint32_t seed, uint32_t step, int32_t period) {
    const float line = floorf(at);
    const int32_t n = (int32_t)line - ((int32_t)line >= period ? period : 0);
    const uint32_t before = (uint32_t)n * step + seed;
    const NoiseAxis axis = {before, n + 1 == period ? seed : before + step, at - line};
    return axis;
}

INLINE float noise_between(NoiseAxis x, NoiseAxis y) {
    const float u = noise_fade(x.t);
    const float top = mix(noise_corner(x.before, y.before, x.t, y.t),
                          noise_corner(x.after, y.before, x.t - 1, y.t), u);
    const float bottom = mix(noise_corner(x.before, y.after, x.t, y.t - 1),
                             noise_corner(x.after, y.after, x.t - 1, y.t - 1), u);
    return mix(top, bottom, noise_fade(y.t)) * (1.7f * 0x1p-31f);
}

/* Mean 0, deviation about 0.3, and rarely beyond ±1. One lattice cell is one unit. Coordinates
 * must lie within ±1e9. */
INLINE float noise_perlin(uint32_t seed, float x, float y) {
    return noise_between(noise_axis(x, seed, HASH_STEP_X), noise_axis(y, 0, HASH_STEP_Y));
}

/* The same, repeating, for coordinates from 0 to under twice the period. */
INLINE float noise_periodic(uint32_t seed, float x, float y, int32_t period_x, int32_t period_y) {
    return noise_between(noise_axis_periodic(x, seed, HASH_STEP_X, period_x),
                         noise_axis_periodic(y, 0, HASH_STEP_Y, period_y));
}
