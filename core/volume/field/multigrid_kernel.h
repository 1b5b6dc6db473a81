/* The parts of a cycle for ∇·(μ ∇u) = -load. Each kernel's lattice is the one that it writes. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"

/* A weighted sweep of Jacobi's, or the residual. The plain ones take μ as 1. */
typedef struct {
    NodeLattice lattice;
    int first_row;
    float weight;
    const float *u, *load, *mu;
    float *to;
} poisson_sweep_args, poisson_residual_args, uneven_sweep_args, uneven_residual_args;

/* The coarser load, and as `u` that times `weight`, which is a first sweep from nothing. */
typedef struct {
    NodeLattice lattice, fine;
    int first_row;
    float weight;
    const float *from;
    float *load, *u;
} poisson_restrict_args;

/* Cubic interpolation, an axis at a time. The last adds to `keep` times what is there. */
typedef struct {
    NodeLattice lattice, coarse;
    int first_row;
    float keep;
    const float *from;
    float *to;
} poisson_widen_args, poisson_deepen_args, poisson_heighten_args;

/* to = keep × to + gains × the sine transform along one axis. `gains` may be NULL. */
typedef struct {
    NodeLattice lattice;
    int axis;
    float keep;
    const float *sines, *gains, *from;
    float *to;
} poisson_sines_args;

extern const Kernel poisson_sweep, poisson_residual, uneven_sweep, uneven_residual,
    poisson_restrict, poisson_widen, poisson_deepen, poisson_heighten, poisson_sines;
