/* Ambient occlusion. */
#pragma once
#include "stack/terrain.h"

/* Fills the share of an evenly bright sky's light that reaches each cell: 1 on a plain. */
void map_occlusion(Device *device, const Terrain *terrain, float *open);
