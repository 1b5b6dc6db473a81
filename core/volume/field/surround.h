/* The field round the grid, from the moments of its mass: the solver's open boundary, the shells,
 * and the one series beyond them. */
#pragma once
#include "volume/field/blocks_kernel.h"
#include "volume/field/nest.h"
#include "volume/field/nodes.h"

typedef struct {
    Device *device;
    BlockLayout layout;
    Nest nests[1 + SHELLS];
    int place_count;
    const Flock *flocks;
    const int32_t *slots;
    MassBlock *blocks;
    float *columns, *strips;

    /* As of the last surround_weigh. */
    float *potentials; /* Newton's, at the flocks' places */
    float *rim;        /* and on the rim, as a list */
    FarField far;
    double weight; /* the sum of |ρ| */

    float *shells;
} Surround;

Surround surround_new(Device *device, NodeLattice lattice, Inset inset);

/* `a0` is in the solver's units, or 0. Waits for the device. */
void surround_weigh(Surround *surround, const float *load, double a0);

/* Fills the shells from those potentials, and where they overlap the lattice from its nodes. */
void surround_fill(const Surround *surround, const FarField *far, const float *potentials,
                   const float *nodes);
