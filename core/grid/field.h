/* Whole-field operations on the device. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

void field_fill(Device *device, float *to, float value, int count);

/* to = max(base + scale × term, least). `to` may be either input. */
void field_add(Device *device, float *to, const float *base, float scale, const float *term,
               float least, int count);

/* field = max(scale × field, least) */
void field_scale(Device *device, float *field, float scale, float least, int count);

/* In place, of values above 0. */
void field_log10(Device *device, float *field, int count);

#define NO_LEAST (-3e38f)

/* The same ground at another size. Along each axis it enlarges bicubically, reduces by averaging
 * over the area covered, or copies exactly. */
void field_resample(Device *device, float *to, Grid to_grid, const float *from, Grid from_grid);

/* Sets `valid` to 0 where `field` is not finite, which is then 0 too, and to 1 elsewhere. */
void field_find_voids(Device *device, float *field, float *valid, int count);

/* Gives cells where `valid` is 0 values that continue their surroundings. */
void field_bridge_voids(Device *device, float *field, const float *valid, Grid grid);

/* to = from, but NaN where `valid` is under a half: for writers, never for other kernels. */
void field_mark_voids(Device *device, float *to, const float *from, const float *valid, int count);
