/* Rivers and lakes of a finished terrain. */
#pragma once
#include "stack/terrain.h"

/* Fills the drained area and the depth of lakes. Either may be NULL. */
void map_drainage(Device *device, const Terrain *terrain, float *flow_m2, float *lake_m);
