/* Gaussian smoothing at a cost that does not grow with its width. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* `to` may be `from`. Beyond an edge the field is mirrored, unless it wraps, so its mean stays. */
void gaussian_smooth(Device *device, float *to, const float *from, Grid grid, float deviation_m);
