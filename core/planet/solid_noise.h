/* Gradient noise (Perlin 1985, with the quintic fade of Perlin 2002) on a cubic lattice that the
 * planet's surface cuts through, so that it knows of no face, pole or date line. Each lattice is
 * turned and shifted at random. Valid as C and as CUDA. */
#pragma once
#include "math/hash.h"
#include "math/precise.h"

/* A cell's number must fit 32 bits, so no lattice has more cells to the planet's radius. */
#define SOLID_MOST_CELLS 2e9

typedef struct {
    Basis turn;
    Vec3d shift; /* under one cell */
    double cells;
    uint32_t seed;
} Solid;

/* From -1 to 1. */
INLINE double hash_signed(uint32_t hash) {
    return (double)(int32_t)hash * 0x1p-31;
}

/* With `cells` to the planet's radius. */
INLINE Solid solid_new(uint32_t seed, double cells) {
    const uint32_t luck = hash_mix(seed + 1);
    const double x = hash_signed(luck);
    const double y = hash_signed(luck << 10);
    const double z = hash_signed(luck << 20);
    const double w = 0.6;
    const double s = 2 / (w * w + x * x + y * y + z * z);
    const Solid solid = {{{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                          {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
                          {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}},
                         {hash_signed(luck << 5), hash_signed(luck << 15), x * y},
                         mind(cells, SOLID_MOST_CELLS),
                         luck};
    return solid;
}

/* Where a point lies in it, in cells. The point must be within 1.05 of the planet's centre, or as
 * much further as the lattice is coarser than the finest. */
INLINE Vec3d solid_place(const Solid *solid, Vec3d direction) {
    return vec3d_step(solid->shift, basis_into(&solid->turn, direction), solid->cells);
}

/* A value, and its gradient for each cell. */
typedef struct {
    double value;
    Vec3d slope;
} Swell;

INLINE Swell swell_corner(uint32_t hash, double x, double y, double z) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    const Vec3d slope = {(double)(int32_t)hash, (double)(int32_t)(hash << 8),
                         (double)(int32_t)(hash << 16)};
    const Swell swell = {vec3d_dot(slope, vec3d(x, y, z)), slope};
    return swell;
}

/* Along one axis, 0 to 2, at `t` of the way. */
INLINE Swell swell_between(Swell from, Swell to, double t, int axis) {
    const double fade = t * t * t * fmad(t, fmad(t, 6, -15), 10);
    const double step = to.value - from.value;
    const double pace = 30 * (t - t * t) * (t - t * t) * step;
    Swell swell = {fmad(fade, step, from.value),
                   vec3d_step(from.slope, vec3d_sub(to.slope, from.slope), fade)};
    swell.slope.x = axis == 0 ? swell.slope.x + pace : swell.slope.x;
    swell.slope.y = axis == 1 ? swell.slope.y + pace : swell.slope.y;
    swell.slope.z = axis == 2 ? swell.slope.z + pace : swell.slope.z;
    return swell;
}

INLINE Swell swell_square(uint32_t x, uint32_t y, uint32_t z, Vec3d t, double above) {
    const uint32_t next_x = x + HASH_STEP_X;
    const uint32_t next_y = y + HASH_STEP_Y;
    return swell_between(swell_between(swell_corner(x ^ y ^ z, t.x, t.y, above),
                                       swell_corner(next_x ^ y ^ z, t.x - 1, t.y, above), t.x, 0),
                         swell_between(swell_corner(x ^ next_y ^ z, t.x, t.y - 1, above),
                                       swell_corner(next_x ^ next_y ^ z, t.x - 1, t.y - 1, above),
                                       t.x, 0),
                         t.y, 1);
}

/* Mean 0, deviation about 0.3, and rarely beyond ±1. The slope is in the planet's axes, has a part
 * out of its surface, and costs nothing if it is not used. */
INLINE Swell solid_swell(const Solid *solid, Vec3d direction) {
    const double scale = 1.55 * 0x1p-31;
    const Vec3d at = solid_place(solid, direction);
    const Vec3d cell = {floor(at.x), floor(at.y), floor(at.z)};
    const Vec3d t = vec3d_sub(at, cell);
    const uint32_t x = (uint32_t)(int32_t)cell.x * HASH_STEP_X + solid->seed;
    const uint32_t y = (uint32_t)(int32_t)cell.y * HASH_STEP_Y;
    const uint32_t z = (uint32_t)(int32_t)cell.z * HASH_STEP_Z;
    const Swell raw = swell_between(swell_square(x, y, z, t, t.z),
                                    swell_square(x, y, z + HASH_STEP_Z, t, t.z - 1), t.z, 2);
    const Swell swell = {scale * raw.value,
                         vec3d_scale(basis_out_of(&solid->turn, raw.slope), scale)};
    return swell;
}

INLINE double solid_noise(const Solid *solid, Vec3d direction) {
    return solid_swell(solid, direction).value;
}
