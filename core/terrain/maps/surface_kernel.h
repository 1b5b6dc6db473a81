/* Maps of the ground's tilt. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *slope_deg;
    const float *height_m;
    Grid grid;
} slope_find_args;

/* East, north and up, each brought from -1..1 to 0..1. */
typedef struct {
    float *east, *north, *up;
    const float *height_m;
    Grid grid;
} normal_find_args;

extern const Kernel slope_find, normal_find;
