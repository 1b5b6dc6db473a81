/* Finds the block of cells to weigh. */
#include "volume/sampling.h"

#include "volume/sampling_kernel.h"

void sculpture_sample(Device *device, const Sculpture *sculpture, Voxels voxels, Cuboid within,
                      float *density_kg_m3) {
    if (cuboid_is_empty(within) || !cuboids_meet(within, voxels_bounds(voxels))) {
        return;
    }
    const Vec3 low = voxels_locate(voxels, within.low);
    const Vec3 high = voxels_locate(voxels, within.high);
    const float ends[2][3] = {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
    int first[3];
    int count[3];
    for (int k = 0; k < 3; k++) {
        first[k] = clampi(floor_to_int(ends[0][k] + 0.5f), 0, voxels.side - 1);
        count[k] = clampi(floor_to_int(ends[1][k] + 0.5f), 0, voxels.side - 1) - first[k] + 1;
    }
    RUN_GRID(device, cells_weigh, count[0] * count[1], count[2], .density_kg_m3 = density_kg_m3,
             .voxels = voxels, .first_x = first[0], .first_y = first[1], .first_z = first[2],
             .columns = count[0], .sculpture = *sculpture);
}
