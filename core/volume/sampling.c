/* PLACEHOLDER */
#include "volume/sampling.h"

#include "volume/sampling_kernel.h"

void sculpture_sample(Device *device, const Sculpture *sculpture, Voxels voxels, Cuboid within,
                      float *density_kg_m3) {
    (void)within;
    RUN_LIST(device, cells_weigh, voxels_count(voxels), .density_kg_m3 = density_kg_m3,
             .voxels = voxels, .sculpture = *sculpture);
}
