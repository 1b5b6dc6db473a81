/* Multigrid for ∇·(μ ∇u) = -load, with u given on the rim. */
#pragma once
#include "volume/field/nodes.h"

enum { MULTIGRID_MOST_LEVELS = 10 };

/* `u` and `spare` change places as it works. */
typedef struct {
    NodeLattice lattice;
    float *u, *spare, *load;
    float *mu; /* only where it is uneven */
} Tier;

typedef struct {
    Device *device;
    Inset inset;
    Tier tiers[MULTIGRID_MOST_LEVELS]; /* the finest first */
    int count;
    int direct; /* the tier that sine transforms solve, where μ is 1 */
    const float *sines, *gains;
    float *modes, *sums;
} Multigrid;

/* The lattice for a grid of that side. */
NodeLattice multigrid_lattice(int side, bool is_uneven);

Multigrid multigrid_new(Device *device, int side, bool is_uneven);

/* Full multigrid for μ = 1, which ends with a V-cycle on the finest tier. `rim` lists that tier's
 * rim. A warm one solves for what its `u` lacks. */
void multigrid_full(Multigrid *grid, const float *rim, bool is_warm);

/* A V-cycle. An uneven one takes every tier's `mu`. */
void multigrid_cycle(Multigrid *grid, bool is_uneven);

/* One of Jacobi's sweeps. Weight 1 makes it plain. */
void multigrid_sweep(Device *device, Tier *tier, float weight, bool is_uneven);

/* Leaves it in `spare`. */
void multigrid_residual(Device *device, const Tier *tier, bool is_uneven);
