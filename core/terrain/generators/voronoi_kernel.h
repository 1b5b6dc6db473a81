/* The kernel of voronoi. */
#pragma once
#include "terrain/layers/lattice.h"

typedef enum { VORONOI_CELLS, VORONOI_CENTER, VORONOI_BORDER } VoronoiValue;

typedef struct {
    float *height_m;
    Grid grid;
    Lattice lattice; /* triangular */
    VoronoiValue value;
    float jitter;
    float bevel; /* in steps of the lattice */
    float relief_m;
    float tilt_m; /* the most that a block rises over one step */
} voronoi_fill_args;

extern const Kernel voronoi_fill;
