/* Counts the places at which any of the grid's six faces has mass. */
#include "volume/rim_kernel.h"

#include "device/dialect.h"

RAGGED_KERNEL(rim_count, 10) {
    const Voxels grid = a->voxels;
    const float *density = a->density_kg_m3;
    bool has_mass = false;
    for (int end = 0; end < grid.side; end += grid.side - 1) {
        has_mass |= density[voxels_index(grid, end, c.x, c.y)] > 0 ||
                    density[voxels_index(grid, c.x, end, c.y)] > 0 ||
                    density[voxels_index(grid, c.x, c.y, end)] > 0;
    }
    if (has_mass) {
        atomic_add_32(a->count, 1);
    }
}
