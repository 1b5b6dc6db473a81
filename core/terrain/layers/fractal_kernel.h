/* Adds octaves of noise to a field. Their number is fixed, since a run-time loop over them would
 * keep the kernel from vectorising. */
#pragma once
#include "grid/grid.h"

enum { OCTAVES_A_LAUNCH = 4 };

/* A cell's centre (x, y) lies at x_at_0 + x × x_by_x + y × x_by_y in the lattice, and likewise y.
 */
typedef struct {
    float x_at_0, x_by_x, x_by_y;
    float y_at_0, y_by_x, y_by_y;
    int32_t period_x, period_y;
    uint32_t seed;
    float amplitude;
} Octave;

typedef struct {
    float *field;
    float *weights; /* ridged only: what the octaves so far leave to the next */
    int begins;     /* neither is set yet: the field counts as `start`, and the weights as 1 */
    float start;
    Octave octaves[OCTAVES_A_LAUNCH];
} Octaves;

typedef Octaves perlin_add_args, perlin_tile_args, ridged_add_args, ridged_tile_args;

/* Those that tile use the periods. */
extern const Kernel perlin_add, perlin_tile, ridged_add, ridged_tile;
