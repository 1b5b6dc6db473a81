/* Horizons, one direction a launch, over a copy of the heights with a margin. */
#pragma once
#include "grid/grid.h"

enum { HORIZON_STRIDES = 16 };

/* One item is one cell of the copy. Past an edge that does not wrap there is no ground. */
typedef struct {
    float *padded_m;
    const float *height_m;
    Grid grid;
    int margin_x, margin_y;
} horizon_pad_args;

/* Adds `share` of what the sky would give if it were as open all round as in this direction. */
typedef struct {
    float *open;
    const float *height_m, *padded_m;
    Grid grid;
    int first, pitch; /* in the copy: the map's first cell, and the length of a row */
    float east, south;
    float share;
    int offsets[HORIZON_STRIDES];
    /* How far each sample lies off the line, and one over its distance along it. */
    float aside_east_m[HORIZON_STRIDES], aside_south_m[HORIZON_STRIDES], per_m[HORIZON_STRIDES];
} horizon_add_args;

extern const Kernel horizon_pad, horizon_add;
