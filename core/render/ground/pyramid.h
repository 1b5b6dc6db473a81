/* Builds the pyramid of maxima that makes a grid of heights quick to trace. */
#pragma once
#include "device/device.h"
#include "render/ground/heightfield.h"

/* Allocates 5.4 bytes a cell. The result also points into `heights`. */
Heightfield pyramid_build(Device *device, Grid grid, const float *heights);
