/* Round things strewn over a planet, such as craters and stones. Each cell of a cubic lattice may
 * hold a few balls, as wide as the cell and centred anywhere in it, and a thing lies within the
 * disc that the surface cuts from its ball. So there is no face, pole or date line, and only the
 * eight cells round a site can reach it. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"

enum { BALLS_IN_CELL = 3 };

/* In cells: a ball counts if its centre is within √3/4 of the surface. */
#define BALL_DEPTH 0.433
#define CELL_DIAGONAL 1.7321

typedef struct {
    double cells, side; /* to the planet's radius, and a cell's share of that */
    double depth;       /* balls that lie further from the surface are passed over */
    uint32_t seed;
    uint32_t bar; /* a ball exists if its rarity is under this */
} Lattice;

typedef struct {
    Vec3d centre;  /* of unit length */
    double reach;  /* the disc's radius, as a chord of the unit sphere */
    double rarity; /* the least share of the lattice's balls among which it exists */
    uint32_t luck;
} Disc;

INLINE uint32_t lattice_bar(double share) {
    return (uint32_t)(saturated(share) * 4294967295.0);
}

/* With `share` of its balls existing. */
INLINE Lattice lattice_of_balls(uint32_t seed, double cells, double share) {
    cells = mind(cells, SOLID_MOST_CELLS);
    const Lattice lattice = {cells, 1 / cells, BALL_DEPTH, seed, lattice_bar(share)};
    return lattice;
}

/* No disc reaches further: half a cell, and a little more as the surface is curved. */
INLINE double lattice_reach(const Lattice *lattice) {
    return 0.5 * lattice->side * fmad(0.5, lattice->side, 1.0001);
}

/* Passes over the balls whose discs cannot reach further than that. */
INLINE void lattice_narrow(Lattice *lattice, double reach) {
    const double ratio = lattice_reach(lattice) / reach;
    lattice->depth = BALL_DEPTH * saturated((ratio * ratio - 1) * (1.0 / 3));
}

INLINE bool lattice_within(const Lattice *lattice, Vec3d point, double depth) {
    const double out2 = vec3d_dot(point, point);
    const double inner = maxd(lattice->cells - depth, 0);
    const double outer = lattice->cells + depth;
    return (out2 > inner * inner) & (out2 < outer * outer);
}

/* Whether the surface can cut any of its balls. */
INLINE bool cell_is_near(const Lattice *lattice, const int32_t cell[3]) {
    return lattice_within(lattice, vec3d(cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5),
                          lattice->depth + 0.5 * CELL_DIAGONAL);
}

INLINE uint32_t ball_hash(const Lattice *lattice, const int32_t cell[3], int which) {
    return hash_mix(
        (lattice->seed + (uint32_t)cell[0] * HASH_STEP_X + (uint32_t)which * 0x68e31da4u) ^
        (uint32_t)cell[1] * HASH_STEP_Y ^ (uint32_t)cell[2] * HASH_STEP_Z);
}

INLINE uint32_t ball_rarity(uint32_t hash) {
    return (hash ^ hash >> 14) * 0x2c1b3c6du;
}

/* In cells. */
INLINE Vec3d ball_centre(const int32_t cell[3], uint32_t hash) {
    return vec3d(fmad((int32_t)(hash & 1023) + 0.5, 0x1p-10, cell[0]),
                 fmad((int32_t)(hash >> 10 & 1023) + 0.5, 0x1p-10, cell[1]),
                 fmad((int32_t)(hash >> 20 & 1023) + 0.5, 0x1p-10, cell[2]));
}

/* Whether it exists, and the surface cuts a disc from it. */
INLINE bool ball_is_cut(const Lattice *lattice, const int32_t cell[3], uint32_t hash) {
    return ball_rarity(hash) < lattice->bar &&
           lattice_within(lattice, ball_centre(cell, hash), lattice->depth);
}

/* With u the centre's distance from the surface over BALL_DEPTH, the disc is 1/√(1 + 3u) of a cell
 * wide. That fits the ball, and as u is uniform, the count of those wider than D falls as D^-2 from
 * half a cell to one. */
INLINE Disc ball_disc(const Lattice *lattice, Vec3d centre, uint32_t hash) {
    const double out = vec3d_length(centre);
    const double u = fabs(out - lattice->cells) * (1 / BALL_DEPTH);
    const Disc disc = {vec3d_scale(centre, 1 / out),
                       0.5 / sqrt(fmad(3, u, 1) * out * lattice->cells),
                       (ball_rarity(hash) + 1.0) * 0x1p-32, hash_mix(hash + 1)};
    return disc;
}

/* The nth of a thing's random numbers, from 0 to 1. */
INLINE double luck_draw(uint32_t luck, int n) {
    return (double)hash_unit(hash1(luck, n));
}

/* Any is as likely as any other. */
INLINE Vec3d direction_by_luck(uint32_t luck) {
    const double z = fmad(2, luck_draw(luck, 0), -1);
    const double turn = 2 * PRECISE_PI * luck_draw(luck, 1);
    const double out = sqrt(1 - z * z);
    return vec3d(out * precise_cos(turn), out * precise_sin(turn), z);
}

/* Axes on the ground at a place, turned at random, and z up. */
INLINE Basis basis_by_luck(Vec3d up, uint32_t luck) {
    const Vec3d any = {hash_signed(luck), hash_signed(luck << 11), hash_signed(luck << 22 | 1)};
    const Vec3d x = vec3d_unit(vec3d_cross(any, up));
    const Basis basis = {x, vec3d_cross(up, x), up};
    return basis;
}
