/* A kernel of volume.c. */
#pragma once
#include "device/kernel.h"
#include "volume/voxels.h"

#include <stdint.h>

/* Over one face of the grid. */
typedef struct {
    uint32_t *count;
    const float *density_kg_m3;
    Voxels voxels;
} rim_count_args;

extern const Kernel rim_count;
