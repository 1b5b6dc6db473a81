/* The wave form's steps. Places and the distance that light has gone are in cells. */
#pragma once
#include "volume/field/blocks_kernel.h"
#include "volume/voxels.h"

/* The cells that light crosses in a step. The limit for seven points is 1/√3. */
#define WAVE_COURANT 0.5f

enum { WAVE_MOST_FRONTS = 6 };

/* Changes that are still on their way out, the oldest first. Beyond the lattice the field is
 * recorded as it was before the first, and after each. */
typedef struct {
    int count;
    Cuboid sources[WAVE_MOST_FRONTS];
    float gone[WAVE_MOST_FRONTS];
    int records[WAVE_MOST_FRONTS + 1]; /* where each starts */
} Fronts;

/* Offers the places of the cells whose source is not that of `load`: x, y, z, and those from the
 * far side. */
typedef struct {
    NodeLattice lattice;
    Inset inset;
    const float *source, *load;
    uint64_t *least;
} wave_changes_args;

/* to(x) = from(x + by) - less(x + by), or the nearest that there is. */
typedef struct {
    NodeLattice lattice;
    int first_row;
    NodeAt by;
    const float *from, *less;
    float *to;
} wave_shift_args;

/* Within the rim. The nonlinear one is given its `imbalance` in place of the load. */
typedef struct {
    NodeLattice lattice;
    int first_row;
    float stiffness; /* 1, or 0 for the nonlinear one */
    const float *load, *now, *before;
    float *next;
} wave_step_args;

/* Records the rim's leak for the static field `u`. */
typedef struct {
    NodeLattice lattice;
    float middle;
    const float *u;
    float *leaks;
} wave_leaks_args;

typedef struct {
    NodeLattice lattice;
    float middle, speed; /* of waves at the rim, as a share of c */
    Fronts fronts;
    const float *leaks, *now;
    float *next;
} wave_rim_args;

typedef struct {
    Fronts fronts;
    const Flock *flocks;
    const float *records;
    float *potentials;
} wave_outside_args;

extern const Kernel wave_changes, wave_shift, wave_step, wave_leaks, wave_rim, wave_outside;
