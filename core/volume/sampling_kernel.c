/* PLACEHOLDER: a ramp over one cell, not the true share. */
#include "volume/sampling_kernel.h"

#include "device/dialect.h"

SCATTER_KERNEL(cells_weigh, 50) {
    const int side = a->voxels.side;
    const Matter matter = sculpture_matter(
        &a->sculpture, voxels_place(a->voxels, i % side, i / side % side, i / (side * side)));
    a->density_kg_m3[i] =
        matter.density_kg_m3 * saturate(0.5f - matter.distance_m / a->voxels.cell_m);
}
