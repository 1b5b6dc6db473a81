/* The densities of a solid that may have grid layers. */
#pragma once
#include "volume/sculptor.h"

/* As sculpture_sample, but a cell where no other piece changes a grid layer holds the file's own
 * mass, whether or not that passes the threshold. */
void sculptor_sample(const Sculptor *sculptor, Voxels voxels, Cuboid within, float *density_kg_m3);
