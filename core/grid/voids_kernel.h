/* The kernels behind voids.h. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *field, *valid;
} samples_judge_args;

typedef struct {
    float *valid;
} valid_round_args;

typedef struct {
    float *to;
    const float *from, *valid;
    uint32_t bits;
} voids_overwrite_args;

typedef struct {
    float *rim;
    const float *valid;
    Grid grid;
} rim_find_args;

typedef struct {
    float *to_m;
    const float *from_m, *outside;
    Grid grid;
    float floor_m;
} shore_lower_args;

extern const Kernel samples_judge, valid_round, voids_overwrite, rim_find, shore_lower;
