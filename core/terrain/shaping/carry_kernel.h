/* The kernel behind carry.h, and those that tell it where from, for warp and transform. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *to;
    const float *from, *from_x, *from_y;
    Grid grid;
    float least;
} field_fetch_args;

/* Turns shifts into positions. They and their usual reach are in cells. */
typedef struct {
    float *x, *y;
    Grid grid;
    float reach_x, reach_y;
} warp_aim_args;

/* One coordinate of the source, in cells, from a cell's offset from the middle. */
typedef struct {
    float at_middle, by_x, by_y;
} AffineRow;

typedef struct {
    float *x, *y;
    Grid grid;
    AffineRow row_x, row_y;
} transform_aim_args;

extern const Kernel field_fetch, warp_aim, transform_aim;
