/* The kernels behind shore.h. */
#pragma once
#include "grid/grid.h"

/* From each cell to the nearest shore known so far, towards the east and the south. */
typedef struct {
    float *x_m, *y_m;
} ShoreWays;

typedef struct {
    ShoreWays ways;
    const float *height_m;
    Grid grid;
} shore_seed_args;

typedef struct {
    ShoreWays to, from;
    Grid grid;
    int stride_x, stride_y;
} shore_jump_args;

typedef struct {
    float *distance_m;
    ShoreWays ways;
    const float *height_m;
    float sea_m, reach_m;
} shore_measure_args;

extern const Kernel shore_seed, shore_jump, shore_measure;
