/* An octree as one array, depth first. A leaf is one source, and a cell with one child is left out.
 * So a node's first child follows it, and the root's `skip` is the count of all. */
#pragma once
#include "device/kernel.h"
#include "orbit/gravity/morton.h"
#include "orbit/gravity/pull.h"

enum { MOMENT_XX, MOMENT_YY, MOMENT_ZZ, MOMENT_XY, MOMENT_XZ, MOMENT_YZ, MOMENTS };

typedef union {
    double value;
    uint64_t bits;
} DoubleWord;

INLINE uint64_t double_bits(double value) {
    const DoubleWord both = {value};
    return both.bits;
}

INLINE double double_from_bits(uint64_t bits) {
    DoubleWord both;
    both.bits = bits;
    return both.value;
}

/* The upper half of a double: all of its range, and six digits. Positive ones keep their order. */
typedef uint32_t HalfDouble;

INLINE HalfDouble half_double_of(double value) {
    return (HalfDouble)(double_bits(value) >> 32);
}

INLINE double half_double_value(HalfDouble half) {
    return double_from_bits((uint64_t)half << 32);
}

/* One line of a CPU's cache. */
typedef struct __attribute__((aligned(16))) {
    PointMass mass;
    HalfDouble reach2; /* from this square of a distance on, it is taken whole; 0 for a point */
    int skip;          /* the next node that is not within it */
    HalfDouble moments[MOMENTS]; /* three times those of a Bulk */
} OctreeNode;

/* A run of sources, summed up. Those without mass are left out. */
typedef struct {
    PointMass mass;
    double moments[MOMENTS]; /* mean products of offsets from the centre of mass */
    Vec3d low, high;
} Bulk;

typedef struct {
    WideKey *keys;
    const Orbiter *bodies;
    const int *order;
} morton_keys_args;

/* How many nodes have each source as their first. One more item writes a 0. */
typedef struct {
    int *counts;
    const WideKey *keys;
    int count;
} octree_count_args;

/* A tree while it is built. */
typedef struct {
    OctreeNode *nodes;
    int *firsts;       /* each node's first source, and after them all the count */
    Bulk *tiers;       /* see tiers.h */
    const int *starts; /* those counts, scanned */
    const WideKey *keys;
    int count;
} OctreeFrame;

/* Writes the leaves, the links of the cells, and `firsts`, whose end takes one more item. */
typedef struct {
    OctreeFrame frame;
    const Orbiter *bodies;
    double G;
} octree_link_args;

typedef struct {
    OctreeFrame frame;
    int tier;
} octree_tier_args;

/* An item for each node that there may be. */
typedef struct {
    OctreeFrame frame;
    double reach2; /* 1 / θ² */
} octree_weigh_args;

enum { CELL_STEPS = 2, POINT_STEPS = 3 };

/* They travel as arguments because a GPU would build each anew, in halves, for every node. A plain
 * step of Newton's always falls short, so its 3/2 here adds half of the most that it does. */
typedef struct {
    double three_halves[POINT_STEPS];
    double less_half, less_sixth;
} WalkNumbers;

#define WALK_NUMBERS ((WalkNumbers){{1.500877, 1.50000058, 1.5}, -0.5, -1.0 / 6})

typedef struct {
    Pull *pulls;
    const Orbiter *bodies;
    const WideKey *keys; /* of all bodies */
    const OctreeNode *nodes;
    int count;
    double G, softening;
    WalkNumbers numbers;
    /* Unless these are NULL, a body halts after `most_visits` nodes, and another launch goes on. */
    PullCarry *carries; /* one an item; all zero at first */
    uint32_t *halted;   /* counts those that are not done */
    int most_visits;
} octree_walk_args;

extern const Kernel morton_keys, octree_count, octree_link, octree_tier, octree_weigh, octree_walk;
