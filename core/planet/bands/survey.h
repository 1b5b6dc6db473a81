/* Statistics of a whole planet, from samples at the cells of a cube map. */
#pragma once
#include "device/device.h"

/* The level under which that share of the sphere lies. `cells` are `side` × 6 `side`, on the
 * device.
 */
double survey_level(Device *device, const float *cells, int side, double share);
