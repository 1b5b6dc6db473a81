/* Smooths a field where it is free to move. `held` is 1 where it is not, and 0 where it is. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* Evens out forms of every width, towards the least bending. */
void relax_as_plate(Device *device, float *field, const float *held, Grid grid);

/* Takes out the stairs of heights that were rounded to multiples of `step_m`. Each stays within
 * half a step, and ground that is rougher than rounding explains does not move. */
void relax_terraces(Device *device, float *height_m, Grid grid, float step_m);
