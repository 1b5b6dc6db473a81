/* Builds the pyramid of maxima that makes a grid of heights quick to trace. */
#pragma once
#include "device/device.h"
#include "render/ground/ground.h"

/* Allocates 5.4 bytes a cell. The result also points into `heights`. */
Heightfield pyramid_build(Device *device, Grid grid, const float *heights);

/* The same, with room for trees `tall_m` high where the cover, unless it is NULL, has woods. */
Heightfield pyramid_build_wooded(Device *device, Grid grid, const float *heights,
                                 const CoverCell *cover, float tall_m);

/* Its two halves, for a caller who knows the lowest and highest ground and sets them. */
Heightfield pyramid_new(Device *device, Grid grid, const float *heights);
void pyramid_fill(Device *device, const Heightfield *field, const CoverCell *cover, float tall_m);
