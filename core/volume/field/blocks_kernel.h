/* An octree of the grid's mass, in which each block has its moments and their series. Its lengths
 * are in sides of the root, from the grid's middle. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"
#include "volume/field/multipole.h"

enum {
    LEAF_DEPTH = 4,
    LEAVES_A_SIDE = 1 << LEAF_DEPTH,
    /* A column has a moment for each yᵇ zᶜ, and its weight. */
    COLUMN_SUMS = (TOP_DEGREE + 1) * (TOP_DEGREE + 2) / 2 + 1,
};

/* Block i has the children 8i + 1 to 8i + 8, in Morton's order. This many lie above a depth. */
INLINE int blocks_above(int depth) {
    return ((1 << 3 * depth) - 1) / 7;
}

typedef struct {
    float weight; /* the sum of |ρ|, which is 0 only if it is empty */
    Vec3 center;
    Terms series, moments;
} MassBlock;

typedef struct {
    Inset inset;
    int leaf_cells;
    int overhang;     /* the cells by which the root starts before the grid */
    int column_pitch; /* the grid's side, in whole packs */
} BlockLayout;

INLINE int columns_count(BlockLayout layout) {
    return layout.column_pitch * LEAVES_A_SIDE * LEAVES_A_SIDE;
}

/* The places of a pack, and the box that holds them. */
typedef struct {
    float x[PACK_MOST], y[PACK_MOST], z[PACK_MOST];
    Vec3 low, high;
} Flock;

/* A column is the cells of a leaf that share an x. */
typedef struct {
    NodeLattice lattice;
    BlockLayout layout;
    const float *load;
    float *columns;
} blocks_columns_args;

typedef struct {
    BlockLayout layout;
    const float *columns;
    MassBlock *blocks;
} blocks_leaves_args;

typedef struct {
    int depth;
    MassBlock *blocks;
} blocks_join_args;

/* Σ ρ/r at places outside the grid. Flocks and r are in cells. */
typedef struct {
    float per_cell;
    const MassBlock *blocks;
    const Flock *flocks;
    float *potentials;
} blocks_sum_args;

extern const Kernel blocks_columns, blocks_leaves, blocks_join, blocks_sum;
