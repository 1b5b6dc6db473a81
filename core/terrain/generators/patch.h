/* A height file on the device, for layers that lay one over the ground. */
#pragma once
#include "stack/layer.h"

typedef struct {
    Grid grid;
    float *height_m; /* continued smoothly through voids */
    float *valid;    /* about 1, and about 0 in voids */
} Patch;

/* Allocates the heights of one of the layer's files, at the size and with the edges of `grid`. */
Patch patch_new(const Pass *pass, int which, Grid grid);
