/* No-data on the device. `valid` is 1 where a field is known and 0 in its voids. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* Sets `valid` to 0 where `field` is not finite, which is then 0 too, and to 1 elsewhere. */
void voids_find(Device *device, float *field, float *valid, int count);

/* Makes a `valid` that was resampled or blended 0 under a half, and 1 elsewhere. */
void voids_sharpen(Device *device, float *valid, int count);

/* to = from, but `value` where `valid` is under a half. NaN is for writers, never for kernels. */
void voids_set(Device *device, float *to, const float *from, const float *valid, float value,
               int count);

/* Sets `outside` to 1 in the voids that reach an edge which does not wrap, and to 0 elsewhere.
 * Waits for the device. */
void voids_find_outside(Device *device, float *outside, const float *valid, Grid grid);

/* Spans each void with a membrane that hangs from its rim, and so makes no new pit or peak. What
 * the voids held has no effect. */
void voids_bridge(Device *device, float *field, const float *valid, Grid grid);

/* In a bridged field, lets the slopes around each void that is not outside run on into it. */
void voids_fill(Device *device, float *field, const float *valid, const float *outside, Grid grid);

/* Lowers the outside where the known ground beside it would lie lower if it went on falling, as
 * far as `floor_m`. It then dams nothing, as an open edge does not. */
void voids_lower_shore(Device *device, float *height_m, const float *outside, Grid grid,
                       float floor_m);
