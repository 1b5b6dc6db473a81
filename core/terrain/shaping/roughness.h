/* The noise that keeps a layer's forms from looking drawn. */
#pragma once
#include "stack/layer.h"
#include "terrain/layers/fractal.h"

/* Allocates a field mostly within ±amplitude, whose octaves halve. `variant` tells one layer's
 * fields apart. */
float *noise_new(const Pass *pass, int variant, Fractal fractal, float amplitude);

/* The same, with forms from `feature_m` down to the cells. */
float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude);

/* The same within ±1 and with weaker small forms, for noise that a whole hillside multiplies. */
float *swell_new(const Pass *pass, int variant, float feature_m);
