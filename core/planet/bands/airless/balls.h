/* Round things strewn over a planet, such as craters and stones. Each cell of a cubic lattice may
 * hold two balls, as wide as the cell and centred anywhere in it, and a thing lies within the disc
 * that the surface cuts from its ball. So there is no face, pole or date line, and only the eight
 * cells round a site can reach it. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

enum { BALLS_IN_CELL = 2, BALL_STEPS = 1024 /* the places for a centre along a cell's side */ };

typedef struct {
    double cells; /* to the planet's radius */
    uint32_t seed;
    uint32_t bar; /* a ball exists if its luck is under this */
} Lattice;

typedef struct {
    Vec3d centre; /* of unit length */
    double reach; /* the disc's radius, as a chord of the unit sphere; 0 if the surface misses it */
    uint32_t luck;
} Disc;

INLINE Lattice lattice_of_balls(uint32_t seed, double cells, double share) {
    const Lattice lattice = {mind(cells, SOLID_MOST_CELLS), seed,
                             (uint32_t)(saturated(share) * 4294967295.0)};
    return lattice;
}

INLINE uint32_t ball_hash(const Lattice *lattice, int32_t x, int32_t y, int32_t z, int which) {
    return hash_mix((lattice->seed + (uint32_t)x * HASH_STEP_X + (uint32_t)which * 0x68e31da4u) ^
                    (uint32_t)y * HASH_STEP_Y ^ (uint32_t)z * HASH_STEP_Z);
}

INLINE bool ball_exists(const Lattice *lattice, uint32_t hash) {
    return (hash ^ hash >> 14) * 0x2c1b3c6du < lattice->bar;
}

/* Its centre's place in the cell along an axis, 0 to 2. */
INLINE int ball_steps(uint32_t hash, int axis) {
    return (int)(hash >> 10 * axis & (BALL_STEPS - 1));
}

/* With u the centre's distance from the surface, in √3/4 of a cell, the disc is 1/√(1 + 3u) of a
 * cell wide. That fits the ball, and as u is uniform, the count of those wider than D falls as D^-2
 * from half a cell to one. */
INLINE Disc ball_disc(const Lattice *lattice, int32_t x, int32_t y, int32_t z, uint32_t hash) {
    const double step = 1.0 / BALL_STEPS;
    const Vec3d centre = {fmad(ball_steps(hash, 0) + 0.5, step, x),
                          fmad(ball_steps(hash, 1) + 0.5, step, y),
                          fmad(ball_steps(hash, 2) + 0.5, step, z)};
    const double out = vec3d_length(centre);
    const double u = fabs(out - lattice->cells) * (1 / 0.433);
    const double reach = 0.5 / sqrt(fmad(3, u, 1) * out * lattice->cells);
    const Disc disc = {vec3d_scale(centre, 1 / out), u < 1 ? reach : 0, hash_mix(hash + 1)};
    return disc;
}

/* The nth of a thing's random numbers, from 0 to 1. */
INLINE double luck_draw(uint32_t luck, int n) {
    return (double)hash_unit(hash1(luck, n));
}

/* Axes on the ground at a place, turned at random, and z up. */
INLINE Basis basis_by_luck(Vec3d up, uint32_t luck) {
    const Vec3d any = {hash_signed(luck), hash_signed(luck << 11), hash_signed(luck << 22 | 1)};
    const Vec3d x = vec3d_unit(vec3d_cross(any, up));
    const Basis basis = {x, vec3d_cross(up, x), up};
    return basis;
}
