/* A height file on the device, for layers that lay one over the ground. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"
#include "io/raster.h"

typedef struct {
    Grid grid;
    float *height_m; /* continued smoothly through voids */
    float *valid;    /* about 1, and about 0 in voids */
} Patch;

/* Allocates the file's heights, resampled to the size and with the edges of `grid`. */
Patch patch_new(Device *device, const Raster *file, Grid grid);
