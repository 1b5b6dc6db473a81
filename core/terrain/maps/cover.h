/* What covers a terrain, cell by cell: the common ground of the colour map and the renderer. */
#pragma once
#include "terrain/maps/colors.h"
#include "terrain/maps/material.h"

/* Fills `surface_m` and `scratch`, a plane each: the second with the drained area, if there are
 * streams. Allocates 8 bytes a cell, one more for each masked material, and four for each map but
 * height that drives a ramp. */
Cover cover_build(Device *device, const Terrain *terrain, const Colors *colors, float *surface_m,
                  float *scratch);
