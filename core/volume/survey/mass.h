/* How much matter a volume's grid holds, and how it lies. Each function waits for the device. */
#pragma once
#include "volume/volume.h"

/* All zeros for empty space, but that its centre is the grid's and its axes are x, y and z. */
typedef struct {
    double mass_kg;
    Vec3d center_m;
    double inertia_kg_m2[3][3]; /* about the centre; off the diagonal, -∫xy dm */
    double moments_kg_m2[3];    /* the principal ones, least first */
    Vec3d axes[3];              /* theirs, right-handed */
} Mass;

/* Each cell counts as a uniform cube. */
Mass mass_measure(Device *device, Voxels voxels, const float *density_kg_m3);

/* The room that the matter takes, whatever its density. */
double matter_volume_m3(const Volume *volume);
