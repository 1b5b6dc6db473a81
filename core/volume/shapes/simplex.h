/* Simplex noise in three dimensions (Perlin 2001), with gradients from a hash. Valid as C and as
 * CUDA, and free of branches, so that a loop over octaves vectorises. */
#pragma once
#include "math/hash.h"
#include "volume/piece.h"

/* With 1 for a wavelength: the deviation of its slope along any line, and the most that is seen. */
#define SIMPLEX_SLOPE 0.55f
#define SIMPLEX_STEEPEST 3.0f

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
    const float skew = (x + y + z) * (cells / 3);
    /* No lattice point, where the noise is 0, lies at the origin. */
    const float shift = (float)(int32_t)(seed >> 24) * 0x1p-8f;
    const float u = clampf(fmaf(x, cells, skew + shift), -1e9f, 1e9f);
    const float v = clampf(fmaf(y, cells, skew + 0.37f), -1e9f, 1e9f);
    const float w = clampf(fmaf(z, cells, skew - shift), -1e9f, 1e9f);
    const float cell_u = floorf(u);
    const float cell_v = floorf(v);
    const float cell_w = floorf(w);
    const float unskew = ((u - cell_u) + (v - cell_v) + (w - cell_w)) * (1.0f / 6);
    const float a = (u - cell_u) - unskew;
    const float b = (v - cell_v) - unskew;
    const float c = (w - cell_w) - unskew;
    const uint32_t first = seed + (uint32_t)(int32_t)cell_u * HASH_STEP_X +
                           (uint32_t)(int32_t)cell_v * HASH_STEP_Y +
                           (uint32_t)(int32_t)cell_w * HASH_STEP_Z;
    const uint32_t last = first + HASH_STEP_X + HASH_STEP_Y + HASH_STEP_Z;
    /* The second corner is a step along the largest part, and the third a step back from the last
     * along the least. */
    const float most = maxf(a, maxf(b, c));
    const float least = minf(a, minf(b, c));
    const float on_a = a == most ? 1.0f : 0;
    const float on_b = b == most ? 1 - on_a : 0;
    const float back_c = c == least ? 1.0f : 0;
    const float back_b = b == least ? 1 - back_c : 0;
    const uint32_t on = a == most ? HASH_STEP_X : b == most ? HASH_STEP_Y : HASH_STEP_Z;
    const uint32_t back = c == least ? HASH_STEP_Z : b == least ? HASH_STEP_Y : HASH_STEP_X;
    Wobble sum = {0, {0, 0, 0}};
    sum = wobble_add_corner(sum, first, a, b, c);
    sum = wobble_add_corner(sum, first + on, a + 1.0f / 6 - on_a, b + 1.0f / 6 - on_b,
                            c - 5.0f / 6 + (on_a + on_b));
    sum = wobble_add_corner(sum, last - back, a + 1.0f / 3 - (back_b + back_c),
                            b - 2.0f / 3 + back_b, c - 2.0f / 3 + back_c);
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
    return saturate(2 - 4 * blur_m * per_size);
}
