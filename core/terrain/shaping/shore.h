/* How far each cell is from the sea's edge. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* In metres, positive on land, from the line where the heights cross the grid's sea level. It
 * stops at ±reach_m. */
void shore_distance(Device *device, float *distance_m, const float *height_m, Grid grid,
                    float reach_m);
