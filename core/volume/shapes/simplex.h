/* Simplex noise in three dimensions (Perlin 2001), with gradients from a hash. Valid as C and as
 * CUDA, and free of branches, so that a loop over octaves vectorises. */
#pragma once
#include "math/brisk.h"
#include "math/hash.h"
#include "volume/piece.h"

/* With 1 for a wavelength: the deviation of its slope along any line, and the most that is seen. */
#define SIMPLEX_SLOPE 0.55f
#define SIMPLEX_STEEPEST 3.0f

/* Adding this rounds to a whole number, which the sum's low bits then hold. Beyond four million
 * wavelengths, where floats can no longer place a point within one, the noise means nothing. */
#define SIMPLEX_ROUNDER 0x1.8p23f

typedef struct {
    float value;
    Vec3 slope;
} Wobble;

INLINE Wobble wobble_add_corner(Wobble sum, uint32_t hash, float x, float y, float z) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    const float gx = (float)(int32_t)hash;
    const float gy = (float)(int32_t)(hash << 8);
    const float gz = (float)(int32_t)(hash << 16);
    const float near = maxf(fmaf(-x, x, fmaf(-y, y, fmaf(-z, z, 0.5f))), 0);
    const float ramp = fmaf(gx, x, fmaf(gy, y, gz * z));
    const float weight = near * near * near;
    const float fall = -6 * near * near * ramp;
    const Wobble more = {fmaf(weight, ramp, sum.value),
                         {fmaf(weight, gx, fmaf(fall, x, sum.slope.x)),
                          fmaf(weight, gy, fmaf(fall, y, sum.slope.y)),
                          fmaf(weight, gz, fmaf(fall, z, sum.slope.z))}};
    return more;
}

/* A wavelength is about 1. The mean is 0, the deviation about 0.24, and it stays within ±1. The
 * slope costs nothing if it is not used. */
INLINE Wobble simplex_wobble(uint32_t seed, float x, float y, float z) {
    const float cells = 0.55f;
    /* No lattice point, where the noise is 0, lies at the origin. */
    const float shift = (float)(int32_t)(seed >> 24) * 0x1p-8f;
    /* From the middles of cells, so that rounding finds the cell. */
    const float skew = fmaf(x + y + z, cells / 3, -0.5f);
    const Vec3 at = {fmaf(x, cells, skew + shift), fmaf(y, cells, skew + 0.37f),
                     fmaf(z, cells, skew - shift)};
    const Vec3 cell = vec3_add(at, vec3_all(SIMPLEX_ROUNDER));
    const Vec3 within = vec3_sub(at, vec3_sub(cell, vec3_all(SIMPLEX_ROUNDER)));
    const float unskew = fmaf(within.x + within.y + within.z, 1.0f / 6, -0.25f);
    const float a = within.x - unskew;
    const float b = within.y - unskew;
    const float c = within.z - unskew;
    const uint32_t diagonal = HASH_STEP_X + HASH_STEP_Y + HASH_STEP_Z;
    const uint32_t first = seed - float_bits(SIMPLEX_ROUNDER) * diagonal +
                           float_bits(cell.x) * HASH_STEP_X + float_bits(cell.y) * HASH_STEP_Y +
                           float_bits(cell.z) * HASH_STEP_Z;
    const uint32_t last = first + diagonal;
    /* The second corner is a step along the largest part, and the third a step back from the last
     * along the least. */
    const bool on_a = (a >= b) & (a >= c);
    const bool on_b = (a < b) & (b >= c);
    const bool on_c = (a < c) & (b < c);
    const bool back_a = (a < b) & (a < c);
    const bool back_b = (a >= b) & (b < c);
    const bool back_c = (a >= c) & (b >= c);
    const uint32_t on = on_a ? HASH_STEP_X : on_b ? HASH_STEP_Y : HASH_STEP_Z;
    const uint32_t back = back_c ? HASH_STEP_Z : back_b ? HASH_STEP_Y : HASH_STEP_X;
    Wobble sum = {0, {0, 0, 0}};
    sum = wobble_add_corner(sum, first, a, b, c);
    sum = wobble_add_corner(sum, first + on, a + (on_a ? -5.0f / 6 : 1.0f / 6),
                            b + (on_b ? -5.0f / 6 : 1.0f / 6), c + (on_c ? -5.0f / 6 : 1.0f / 6));
    sum =
        wobble_add_corner(sum, last - back, a + (back_a ? 1.0f / 3 : -2.0f / 3),
                          b + (back_b ? 1.0f / 3 : -2.0f / 3), c + (back_c ? 1.0f / 3 : -2.0f / 3));
    sum = wobble_add_corner(sum, last, a - 0.5f, b - 0.5f, c - 0.5f);
    const float scale = 25 * 0x1p-31f;
    const Wobble wobble = {clampf(scale * sum.value, -1, 1), vec3_scale(sum.slope, scale * cells)};
    return wobble;
}

OUTLINE Wobble wobble_at(uint32_t seed, Vec3 at, float per_wavelength) {
    return simplex_wobble(seed, at.x * per_wavelength, at.y * per_wavelength,
                          at.z * per_wavelength);
}

OUTLINE float simplex_at(uint32_t seed, Vec3 at, float per_wavelength) {
    return simplex_wobble(seed, at.x * per_wavelength, at.y * per_wavelength, at.z * per_wavelength)
        .value;
}

/* How much is left of a feature of that size: all at four blurs, and nothing at two. */
INLINE float blur_keeps(float per_size, float blur_m) {
    return saturate(fmaf(-4 * blur_m, per_size, 2));
}
