/* A shaded relief map. */
#pragma once
#include "stack/terrain.h"

/* Fills three planes with linear colour. Without `lakes`, hollows stay dry. */
void map_relief(Device *device, const Terrain *terrain, bool lakes, float *rgb[3]);

/* The least of 1, 2 or 5 times a power of ten that is at least `least_m`, from a millimetre up. */
float contour_interval_m(float least_m);
