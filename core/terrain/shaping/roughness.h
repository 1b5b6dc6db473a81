/* The noise that keeps a shaping layer's outlines from looking drawn. */
#pragma once
#include "stack/layer.h"

/* Allocates a field mostly within ±amplitude, with forms from `feature_m` down to the cells.
 * `variant` tells one layer's fields apart. */
float *roughness_new(const Pass *pass, int variant, float feature_m, float amplitude);

/* The same within ±1 and with weaker small forms, for noise that a whole hillside multiplies. */
float *swell_new(const Pass *pass, int variant, float feature_m);
