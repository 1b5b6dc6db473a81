/* From the potential at the flocks' places to the lattice's rim, and to the shells. */
#pragma once
#include "device/kernel.h"
#include "volume/field/psi_view.h"

/* The first flocks are square tiles of a coarse lattice on each face of the rim, which runs one
 * place past every edge. */
enum { FACE_SIDE = 40, FACE_SPANS = FACE_SIDE - 3, TILE_SIDE = 4 };

INLINE int face_slot(int face, int u, int v) {
    return (face * FACE_SIDE + v / TILE_SIDE * TILE_SIDE) * FACE_SIDE +
           (u / TILE_SIDE * TILE_SIDE + v % TILE_SIDE) * TILE_SIDE + u % TILE_SIDE;
}

/* For a shell's node that has no place in a flock. */
enum { SLOT_UNUSED = -1, SLOT_IN_LATTICE = -2 };

INLINE Vec3 shell_place(const Nest *shell, int node) {
    const NodeAt at = {node % SHELL_SIDE, node / SHELL_SIDE % SHELL_SIDE,
                       node / (SHELL_SIDE * SHELL_SIDE)};
    return vec3_scale(
        vec3_sub(vec3((float)at.x, (float)at.y, (float)at.z), vec3_all(shell->middle)),
        1 / shell->per_cell);
}

/* Cubic interpolation: along u into `strips`, and then along v into the list of the rim. */
typedef struct {
    NodeLattice lattice;
    const float *from;
    float *to;
} surround_strips_args, surround_rim_args;

typedef struct {
    Nest nests[1 + SHELLS];
    FarField far;
    const int32_t *slots;
    const float *potentials, *nodes;
    float *shells;
} surround_shells_args;

/* The view's field, on its lattice moved by so many nodes. */
typedef struct {
    NodeLattice lattice;
    NodeAt by;
    float *to;
    PsiView view;
} surround_follow_args;

extern const Kernel surround_strips, surround_rim, surround_shells, surround_follow;
