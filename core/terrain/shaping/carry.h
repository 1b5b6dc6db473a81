/* Moves the ground sideways with everything on it. */
#pragma once
#include "stack/terrain.h"

/* Each cell takes what lay at (from_x, from_y), a position in cells. Sediment, snow, the record of
 * erosion and the voids all come along. Where that shrinks the ground, `smoothing_m` keeps its
 * detail from aliasing. */
void terrain_carry(Device *device, const Terrain *terrain, const float *from_x, const float *from_y,
                   float smoothing_m);
