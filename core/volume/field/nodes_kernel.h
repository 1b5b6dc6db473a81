/* Fills, moves and sums a lattice's values. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"

enum { SUMMANDS = 32 };

/* The load, 4πρ, at the grid's cells. */
typedef struct {
    NodeLattice lattice;
    Inset inset;
    int first_row;
    const float *source;
    float *load;
} nodes_load_args;

/* to(x) = from(x + by) - less(x + by), or the nearest that there is. `less` may be NULL. */
typedef struct {
    NodeLattice lattice;
    int first_row;
    NodeAt by;
    const float *from, *less;
    float *to;
} nodes_shift_args;

/* Sets the rim from every `stride`th of a finer lattice's, less what `less` holds there, if any. */
typedef struct {
    NodeLattice lattice, fine;
    int stride;
    const float *rim, *less;
    float *values;
} nodes_rim_args;

/* Each of `count` sums takes SUMMANDS values. */
typedef struct {
    const float *values;
    float *sums;
    int count;
    float scale;
} nodes_square_args, nodes_gather_args;

extern const Kernel nodes_load, nodes_shift, nodes_rim, nodes_square, nodes_gather;
