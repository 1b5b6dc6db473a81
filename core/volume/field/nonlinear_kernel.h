/* What the nonlinear form adds to multigrid. */
#pragma once
#include "device/kernel.h"
#include "volume/field/lattice.h"

/* μ at each node. Gradients are times `scale`, and so are `a0` and the `least` that one counts as.
 */
typedef struct {
    NodeLattice lattice;
    int first_row;
    float scale, a0, least;
    const float *u;
    float *mu;
} nonlinear_mu_args;

typedef struct {
    NodeLattice lattice, fine;
    int first_row;
    const float *from;
    float *to;
} nonlinear_coarsen_args;

/* u = keep × u + share × the boosted `newton`. */
typedef struct {
    float knee, keep, share;
    const float *newton;
    float *u;
} nonlinear_boost_args;

/* Keeps that share of the step from `before`. */
typedef struct {
    float share;
    const float *before;
    float *u;
} nonlinear_damp_args;

extern const Kernel nonlinear_mu, nonlinear_coarsen, nonlinear_boost, nonlinear_damp;
