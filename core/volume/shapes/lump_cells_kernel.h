/* Kernels of lump_cells.c. */
#pragma once
#include "device/kernel.h"
#include "volume/sculpture.h"

/* One item for each cell of the grid, in rows of one slice. */
typedef struct {
    float *density_kg_m3;
    Voxels voxels;
    int piece;
    Sculpture sculpture;
} lump_cells_keep_args;

extern const Kernel lump_cells_keep;
