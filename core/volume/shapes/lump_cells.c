/* Weighs the solid, and lays the grid layers' own cells over that. */
#include "volume/shapes/lump_cells.h"

#include "volume/sampling.h"
#include "volume/shapes/lump_cells_kernel.h"

void sculptor_sample(const Sculptor *sculptor, Voxels voxels, Cuboid within, float *density_kg_m3) {
    const Sculpture sculpture = sculptor_on_device(sculptor);
    if (sculptor->count != 1 || sculptor->pieces->form != FORM_LUMP) {
        sculpture_sample(sculptor->device, &sculpture, voxels, within, density_kg_m3);
    }
    for (int i = 0; i < sculptor->count; i++) {
        if (sculptor->pieces[i].form == FORM_LUMP) {
            RUN_GRID(sculptor->device, lump_cells_keep, voxels.side * voxels.side, voxels.side,
                     .density_kg_m3 = density_kg_m3, .voxels = voxels, .piece = i,
                     .sculpture = sculpture);
        }
    }
}
