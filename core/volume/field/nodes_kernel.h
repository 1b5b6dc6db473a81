/* Fills and sums a lattice's values. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"

enum { SUMMANDS = 32 };

/* What seeps ahead of a change would end in slow denormals. Thin gas is far above this. */
INLINE float node_flushed(float value) {
    return fabsf(value) > 1e-32f ? value : 0;
}

/* After one of Jacobi's sweeps. A weight of 0 leaves the rim as it is. */
INLINE float node_swept(NodeStar star, float load, float weight) {
    return node_flushed(star.here + weight * (1.0f / 6) * (load + star_laplacian(star)));
}

/* The load, 4πρ, at the grid's cells. */
typedef struct {
    NodeLattice lattice;
    Inset inset;
    const float *source;
    float *load;
} nodes_load_args;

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

extern const Kernel nodes_load, nodes_rim, nodes_square, nodes_gather;
