/* Strikes one octave of craters, at most one to a square of a lattice. Ages run from 0 to 1. */
#pragma once
#include "terrain/layers/lattice.h"

#define CRATER_REACH 2.5f /* of its ejecta, in radii */
#define ORIGINAL_AGE 2.0f /* of ground that no crater has touched */

/* A crater fades in between these diameters. */
#define UNSEEN_CRATER_CELLS 1.5f
#define SEEN_CRATER_CELLS 3.5f

typedef struct {
    float *height_m, *sediment_m, *snow_m;
    float *surface_age;    /* that of the last crater to remake each cell */
    const float *before_m; /* the heights before this octave */
    Grid grid;
    Lattice lattice; /* its step is the reach of the largest */
    float largest_m, smallest_m;
    float chance; /* that a square has one */
    float exponent, depth, complex_m;
    float wear; /* of the oldest */
} craters_strike_args;

extern const Kernel craters_strike;
