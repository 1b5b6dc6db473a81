/* Paints each cell with its material. */
#pragma once
#include "grid/grid.h"
#include "terrain/maps/material.h"

typedef struct {
    float *red, *green, *blue;
    const CoverCell *cells;
    const float *surface;
    Grid grid;
    Palette palette;
} color_paint_args;

typedef struct {
    float *density;
    const CoverCell *cells;
} vegetation_find_args;

extern const Kernel color_paint, vegetation_find;
