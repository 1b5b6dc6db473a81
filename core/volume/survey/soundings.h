/* The field of a solved volume at its cells, on planes and at points. */
#pragma once
#include "volume/survey/soundings_kernel.h"
#include "volume/volume.h"

/* Fills `values`, on the device, with so many slices as sound_cells_args has them. */
void cells_sound(const Volume *volume, bool wants_gravity, int first, int count, float *values);

/* Both lists are on the host. It takes a fixed room on the device, however many there are. */
void points_sound(const Volume *volume, const Vec3d *at_m, int count, Sounding *soundings);

/* As sound_cuts_args has them. */
typedef struct {
    float *planes[CUT_PLANES];
    int side;
    Vec3d through_m;
} Cuts;

/* Allocates them. They leave out the field of a bubble's body, which would drown the rest. */
Cuts cuts_sound(const Volume *volume, Vec3d through_m, int side);
