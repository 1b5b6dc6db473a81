/* The kernels behind relax.h. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *to;
    const float *from, *held;
    const float *anchor; /* what `slack` is measured from */
    Grid grid;
    float tension; /* 1 for a membrane, and 0 for a plate */
    float slack;
} relax_sweep_args;

/* For both of these, the cells of `grid` are one step wide. */
typedef struct {
    float *contours_m, *held;
    const float *height_m;
    Grid grid;
} risers_find_args;

typedef struct {
    float *held;
    const float *height_m;
    Grid grid;
} rough_find_args;

extern const Kernel relax_sweep, risers_find, rough_find;
