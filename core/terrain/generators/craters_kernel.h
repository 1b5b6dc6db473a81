/* Strikes one octave of craters, at most one to a square of a lattice. Ages run from 0 to 1. */
#pragma once
#include "terrain/layers/lattice.h"

#define CRATER_REACH 2.5f /* of its ejecta, in radii */
#define AGE_BLUR 0.1f     /* craters this near in age share the ground that they both reach */
#define ORIGINAL_AGE (1 + AGE_BLUR) /* of ground that no crater has touched */

/* A crater fades in between these diameters. */
#define UNSEEN_CRATER_CELLS 1.5f
#define SEEN_CRATER_CELLS 3.5f

typedef struct {
    float *height_m, *sediment_m, *snow_m;
    float *surface_age;             /* that of the last crater to remake each cell */
    const float *before_m;          /* the heights before this octave */
    const float *scallops, *rubble; /* noise that bends rims, and finer noise */
    Grid grid;
    Lattice lattice; /* its step is the reach of the largest */
    float smallest_m;
    float rarest; /* (smallest / largest)^exponent */
    float chance; /* that a square has one */
    float exponent, depth, complex_m;
    float wear; /* of the oldest */
} craters_strike_args;

extern const Kernel craters_strike;
