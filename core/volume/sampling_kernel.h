/* Kernels of sampling.c. */
#pragma once
#include "device/kernel.h"
#include "volume/sculpture.h"

/* Over a block of cells, with a whole layer of it for each row of the launch. */
typedef struct {
    float *density_kg_m3;
    Voxels voxels;
    int first_x, first_y, first_z, columns;
    Sculpture sculpture;
} cells_weigh_args;

extern const Kernel cells_weigh;
