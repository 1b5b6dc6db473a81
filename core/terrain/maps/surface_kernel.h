/* Maps of the ground's tilt and bend. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *map;
    const float *height_m;
    Grid grid;
} slope_find_args;

typedef slope_find_args aspect_find_args, curvature_find_args;

/* East, north and up, each brought from -1..1 to 0..1. */
typedef struct {
    float *east, *north, *up;
    const float *height_m;
    Grid grid;
} normal_find_args;

extern const Kernel slope_find, aspect_find, curvature_find, normal_find;
