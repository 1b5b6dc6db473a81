/* Adds one octave of simplex, billow, Worley, Swiss or Jordan noise to a sum. */
#pragma once
#include "terrain/layers/lattice.h"

typedef struct {
    float *sum;
    /* Swiss and Jordan only: the slope that the octaves so far have built up, and what
     * they leave of the next one's height. */
    float *slope_east, *slope_north, *weights;
    Grid grid;
    Lattice lattice;
    float spacing_m;
    float feature_m; /* the first octave's spacing */
    float amplitude; /* that of the first octave is 1 */
} Turbulence;

typedef Turbulence simplex_add_args, billow_add_args, worley_add_args, swiss_add_args,
    jordan_add_args;

extern const Kernel simplex_add, billow_add, worley_add, swiss_add, jordan_add;
