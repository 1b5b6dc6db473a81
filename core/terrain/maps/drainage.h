/* Rivers and lakes of a finished terrain. */
#pragma once
#include "grid/drainage.h"
#include "stack/terrain.h"

/* Allocates each cell's receiver, routed through hollows. `level_m`, unless NULL, receives the
 * height of the ground or of the lake on it. */
Drainage map_route(Device *device, const Terrain *terrain, float wander, float *level_m);

/* Fills the area drained by steepest descent and the depth of lakes. Either may be NULL. */
void map_drainage(Device *device, const Terrain *terrain, float *flow_m2, float *lake_m);

/* Fills the drained area when each cell shares its water among all its lower neighbours. */
void map_flow(Device *device, const Terrain *terrain, float *flow_m2);
