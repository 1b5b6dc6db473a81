/* A sculpture on a grid. */
#pragma once
#include "device/device.h"
#include "volume/sculpture.h"

/* Sets the mean density of each cell that meets `within`, so that a cell at the surface holds its
 * true share of mass. A cell's value depends on the solid and on its own place alone. */
void sculpture_sample(Device *device, const Sculpture *sculpture, Voxels voxels, Cuboid within,
                      float *density_kg_m3);
