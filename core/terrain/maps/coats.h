/* Lays a preset's materials on a terrain. */
#pragma once
#include "terrain/maps/colors.h"

/* Allocates what the coats point into, and spoils the plane `scratch`. */
Coats coats_lay(Device *device, const Terrain *terrain, const Colors *colors, float *scratch);
