/* The kernels behind membrane.h. The first two run over the cells of the halved grid. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *coarse, *coarse_pegs;
    const float *field, *pegs;
    Grid grid;
} pegs_halve_args;

typedef struct {
    float *field;
    const float *held, *coarse;
    Grid grid, half;
} gaps_start_args;

typedef struct {
    float *to;
    const float *from, *held;
    Grid grid;
} gaps_relax_args;

extern const Kernel pegs_halve, gaps_start, gaps_relax;
