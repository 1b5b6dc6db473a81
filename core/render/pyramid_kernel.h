/* The levels of a pyramid of maxima. */
#pragma once
#include "render/heightfield.h"

/* One item is one patch. */
typedef struct {
    float *maxima;
    const float *heights;
    Grid grid;
} pyramid_base_args;

/* One item is one node of the coarse level. */
typedef struct {
    float *coarse;
    const float *fine;
    int fine_width, fine_height;
} pyramid_halve_args;

extern const Kernel pyramid_base, pyramid_halve;
