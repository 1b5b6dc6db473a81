/* A lattice laid over the map at a random angle, with a hash at each of its points. If the map
 * wraps, the lattice is strained a little so that each side of the map is a whole step in it, and
 * points that are such a step apart share their hash. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "math/hash.h"

#define HALF_SQRT3 0.866025403784438647f

typedef enum { LATTICE_SQUARE, LATTICE_TRIANGULAR } LatticeShape;

/* Where a point lies on the map, in whole shares of its width and its height. */
typedef struct {
    uint32_t across, along;
} LatticePoint;

/* A place lies at u_at_0 + east × u_by_east + north × u_by_north in it, and likewise v. */
typedef struct {
    float u_at_0, u_by_east, u_by_north;
    float v_at_0, v_by_east, v_by_north;
    LatticePoint u_step, v_step;       /* what one step adds to a point */
    LatticePoint u_forward, v_forward; /* the same, from 0 to under `shares` */
    uint32_t shares;                   /* how many points the map holds; 0 unless it wraps */
    float per_share;
    uint32_t seed;
} Lattice;

/* A place in a lattice: a point, and how far past it, from 0 to 1. */
typedef struct {
    LatticePoint point;
    float u, v;
} LatticePlace;

/* Metres east and north, or a slope towards each. */
typedef struct {
    float east, north;
} Offset;

INLINE LatticePoint lattice_point(int32_t across, int32_t along) {
    const LatticePoint point = {(uint32_t)across, (uint32_t)along};
    return point;
}

/* Brings a count from under twice `shares` to under it. */
INLINE uint32_t lattice_carry(const Lattice *lattice, uint32_t count) {
    const uint32_t less = count - lattice->shares;
    return less < count ? less : count;
}

INLINE uint32_t lattice_fold(const Lattice *lattice, uint32_t count) {
    const int32_t turns = (int32_t)floorf(fmaf((float)(int32_t)count, lattice->per_share, -0.5f));
    return lattice_carry(lattice, count - (uint32_t)turns * lattice->shares);
}

/* The place's point is taken `back` steps back along both axes, to start a search round it. */
INLINE LatticePlace lattice_locate(const Lattice *l, float east_m, float north_m, int back) {
    const float u = fmaf(east_m, l->u_by_east, fmaf(north_m, l->u_by_north, l->u_at_0));
    const float v = fmaf(east_m, l->v_by_east, fmaf(north_m, l->v_by_north, l->v_at_0));
    const uint32_t i = (uint32_t)(floor_to_int(u) - back);
    const uint32_t j = (uint32_t)(floor_to_int(v) - back);
    const LatticePlace place = {{lattice_fold(l, i * l->u_step.across + j * l->v_step.across),
                                 lattice_fold(l, i * l->u_step.along + j * l->v_step.along)},
                                u - floorf(u),
                                v - floorf(v)};
    return place;
}

INLINE LatticePoint lattice_next_u(const Lattice *l, LatticePoint point) {
    const LatticePoint next = {lattice_carry(l, point.across + l->u_forward.across),
                               lattice_carry(l, point.along + l->u_forward.along)};
    return next;
}

INLINE LatticePoint lattice_next_v(const Lattice *l, LatticePoint point) {
    const LatticePoint next = {lattice_carry(l, point.across + l->v_forward.across),
                               lattice_carry(l, point.along + l->v_forward.along)};
    return next;
}

INLINE uint32_t lattice_hash(const Lattice *lattice, LatticePoint point) {
    return hash2(lattice->seed, (int32_t)point.across, (int32_t)point.along);
}

/* One of three independent numbers from -1 to 1 that a hash holds. */
INLINE float lattice_random(uint32_t hash, int which) {
    return (float)(int32_t)(hash << (11 * which)) * 0x1p-31f;
}

/* A step in the lattice, in metres. */
INLINE Offset lattice_metres(const Lattice *l, float u, float v) {
    const float area_m2 = 1 / (l->u_by_east * l->v_by_north - l->u_by_north * l->v_by_east);
    const Offset offset = {area_m2 * (u * l->v_by_north - v * l->u_by_north),
                           area_m2 * (v * l->u_by_east - u * l->v_by_east)};
    return offset;
}

/* For host code. Points are `spacing_m` apart, or as near to that as the map's wrapping allows. */
Lattice lattice_over(Grid grid, LatticeShape shape, float spacing_m, uint32_t seed);
