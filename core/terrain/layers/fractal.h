/* Fractal noise over a grid, for the noise layer and for the layers that need irregularity. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

typedef enum {
    NOISE_PERLIN,
    NOISE_RIDGED,
    NOISE_SIMPLEX,
    NOISE_BILLOW,
    NOISE_WORLEY,
    NOISE_SWISS,
    NOISE_JORDAN
} NoiseKind;

/* Their names, as the choices of a parameter. */
extern const char *const NOISE_KINDS[];

typedef struct {
    NoiseKind noise;
    float feature_m; /* the lattice of the first octave */
    int octaves;
    float gain, lacunarity;
} Fractal;

/* field = middle + amplitude × noise, the noise lying mostly within ±1. It is a function of the
 * place, the same on every grid, except that octaves too fine for the cells fade out. It tiles if
 * the grid wraps. */
void fractal_fill(Device *device, float *field, Grid grid, const Fractal *fractal, uint32_t seed,
                  float middle, float amplitude);

/* The same in a field that it allocates. */
float *fractal_new(Device *device, Grid grid, const Fractal *fractal, uint32_t seed, float middle,
                   float amplitude);

/* From 0 to 1: how much of forms this far apart the grid can show without aliasing. */
float fractal_seen(Grid grid, float lattice_m);
