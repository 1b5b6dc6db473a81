/* Noises that cost less than solid noise: on a plane, for a form that has axes of its own, and in
 * floats, for colours.
 * Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

INLINE double flat_corner(uint32_t hash, double x, double y) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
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

INLINE float tint_corner(uint32_t hash) {
    return (float)(int32_t)((hash ^ hash >> 15) * 0x2c1b3c6du);
}

INLINE float tint_square(uint32_t x, uint32_t y, uint32_t z, float across, float up) {
    const uint32_t right = x + HASH_STEP_X;
    const uint32_t high = y + HASH_STEP_Y;
    return mix(mix(tint_corner(x ^ y ^ z), tint_corner(right ^ y ^ z), across),
               mix(tint_corner(x ^ high ^ z), tint_corner(right ^ high ^ z), across), up);
}

INLINE float tint_ease(float t) {
    return t * t * fmaf(-2, t, 3);
}

/* Value noise, from -1 to 1 with a deviation of about 0.4. */
INLINE float flat_tint(uint32_t seed, float x, float y) {
    return 0x1p-31f * tint_square((uint32_t)floor_to_int(x) * HASH_STEP_X + seed,
                                  (uint32_t)floor_to_int(y) * HASH_STEP_Y, 0,
                                  tint_ease(x - floorf(x)), tint_ease(y - floorf(y)));
}

/* The same on a solid lattice. */
INLINE float solid_tint(const Solid *solid, Vec3d direction) {
    const Vec3d at = solid_place(solid, direction);
    const Vec3d cell = {floor(at.x), floor(at.y), floor(at.z)};
    const Vec3 t = vec3d_narrowed(vec3d_sub(at, cell));
    const uint32_t x = (uint32_t)(int32_t)cell.x * HASH_STEP_X + solid->seed;
    const uint32_t y = (uint32_t)(int32_t)cell.y * HASH_STEP_Y;
    const uint32_t z = (uint32_t)(int32_t)cell.z * HASH_STEP_Z;
    const float across = tint_ease(t.x);
    const float up = tint_ease(t.y);
    return 0x1p-31f * mix(tint_square(x, y, z, across, up),
                          tint_square(x, y, z + HASH_STEP_Z, across, up), tint_ease(t.z));
}
