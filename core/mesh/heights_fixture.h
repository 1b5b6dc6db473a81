/* Rough ground in host memory, for the tests of meshes. */
#pragma once
#include "mesh/tin.h"

/* Waves, a cliff, a level shelf and noise, on cells of 10 by `cell_y_m`. With `voids` it has a
 * lake of no-data, a corner of it, a diagonal line and a patch of specks. */
Heights heights_rough(int width, int height, float cell_y_m, bool voids);

void heights_free(Heights *heights);

/* Fails the test if it cannot be built. */
Tin tin_of(const Heights *heights, TinRequest request);
Tin tin_of_whole(const Heights *heights, double max_error_m);
