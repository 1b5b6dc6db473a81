/* The nodes that the field is solved on: the centres of the grid's cells, and a margin of empty
 * ones round them. The outermost, the rim, hold the boundary's values. Valid as C and as CUDA.
 *
 * The solver's lengths are in cells and its potential is Σ ρ/r, so that ∇²u = -4πρ. That keeps G, c
 * and the size of a cell out of its floats. */
#pragma once
#include "math/vector.h"

#define FOUR_PI (4 * MATH_PI)

typedef struct {
    int last; /* nodes run from 0 to this along each axis */
    int pitch, plane;
    uint32_t per_side; /* 2³² over last + 1, rounded up, where kernels run over its rows */
} NodeLattice;

/* Where the grid's cells lie among the nodes. */
typedef struct {
    int side, margin;
} Inset;

typedef struct {
    int x, y, z;
} NodeAt;

enum { RIM_FACES = 6 };

INLINE int lattice_rows(NodeLattice lattice) {
    return (lattice.last + 1) * (lattice.last + 1);
}

INLINE int lattice_count(NodeLattice lattice) {
    return (lattice.last + 1) * lattice.plane;
}

INLINE int lattice_index(NodeLattice lattice, int x, int y, int z) {
    return z * lattice.plane + y * lattice.pitch + x;
}

/* Which plane a row is in, and which row of that it is, without a GPU's slow division. */
INLINE int lattice_row_z(NodeLattice lattice, int row) {
    return (int)((uint64_t)(uint32_t)row * lattice.per_side >> 32);
}

INLINE int lattice_row_y(NodeLattice lattice, int row) {
    return row - lattice_row_z(lattice, row) * (lattice.last + 1);
}

/* The middle of the grid, in nodes. */
INLINE float inset_middle(Inset inset) {
    return (float)inset.margin + 0.5f * (float)(inset.side - 1);
}

/* Kernels multiply by these, since a branch would hide their loads from the vectoriser. */
INLINE float one_if(bool condition) {
    return condition ? 1.0f : 0.0f;
}

INLINE float lattice_is_inner(NodeLattice lattice, int x, int row) {
    const unsigned inner = (unsigned)lattice.last - 1;
    const int z = lattice_row_z(lattice, row);
    const int y = lattice_row_y(lattice, row);
    const float row_is_inner = one_if(((unsigned)y - 1 < inner) & ((unsigned)z - 1 < inner));
    return ((x > 0) & (x < lattice.last)) ? row_is_inner : 0;
}

/* A node's value, and those before and after it along each axis. */
typedef struct {
    float here, before[3], after[3];
} NodeStar;

INLINE NodeStar lattice_star(NodeLattice lattice, const float *u, int i) {
    const NodeStar star = {u[i],
                           {u[i - 1], u[i - lattice.pitch], u[i - lattice.plane]},
                           {u[i + 1], u[i + lattice.pitch], u[i + lattice.plane]}};
    return star;
}

/* The seven-point ∇²u. Differences come first, since they are exact where u is smooth. */
INLINE float star_laplacian(NodeStar s) {
    return ((s.before[0] - s.here) + (s.after[0] - s.here)) +
           ((s.before[1] - s.here) + (s.after[1] - s.here)) +
           ((s.before[2] - s.here) + (s.after[2] - s.here));
}

INLINE float lattice_laplacian(NodeLattice lattice, const float *u, int i) {
    return star_laplacian(lattice_star(lattice, u, i));
}

/* A list of the rim has each face whole: low x, high x, low y and so on. */
INLINE int rim_length(NodeLattice lattice) {
    return RIM_FACES * lattice_rows(lattice);
}

INLINE NodeAt rim_node(NodeLattice lattice, int face, int u, int v) {
    const int w = face % 2 * lattice.last;
    const NodeAt node = {face < 2 ? w : u, face < 2 ? u : face < 4 ? w : v, face < 4 ? v : w};
    return node;
}

/* An edge belongs to the last of its faces. */
INLINE bool rim_owns(NodeLattice lattice, int face, int u, int v) {
    return (face >= 2 || (u > 0 && u < lattice.last)) && (face >= 4 || (v > 0 && v < lattice.last));
}

/* Lagrange's weights for four values a unit apart, at `t` from the second. */
INLINE void lagrange_weights(float t, float weights[4]) {
    weights[0] = t * (t - 1) * (t - 2) * (-1.0f / 6);
    weights[1] = (t + 1) * (t - 1) * (t - 2) * 0.5f;
    weights[2] = (t + 1) * t * (t - 2) * -0.5f;
    weights[3] = (t + 1) * t * (t - 1) * (1.0f / 6);
}
