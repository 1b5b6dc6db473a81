/* Kernels of sampling.c. */
#pragma once
#include "device/kernel.h"
#include "volume/sculpture.h"

typedef struct {
    float *density_kg_m3;
    Voxels voxels;
    Sculpture sculpture;
} cells_weigh_args;

extern const Kernel cells_weigh;
