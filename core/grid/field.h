/* Whole-field operations on the device. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"
#include "grid/window.h"

void field_fill(Device *device, float *to, float value, int count);

/* Each allocates a field. */
float *field_new_filled(Device *device, float value, int count);
float *field_new_copy(Device *device, const float *from, int count);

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

/* The samples of `from` that lie in `window`, and 0 where that reaches past them. */
void field_cut(Device *device, float *to, Window window, const float *from, Grid from_grid);
