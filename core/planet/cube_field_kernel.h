/* Makes cube fields. */
#pragma once
#include "device/device.h"
#include "planet/cube_field.h"

/* Allocates it, unset. */
CubeField cube_field_new(Device *device, int side);

/* From `side` × 6 `side` cells, with no rims. */
void cube_field_fill(Device *device, CubeField field, const float *cells);

/* One item is one of the field's values. */
typedef struct {
    CubeField field;
    const float *cells;
} cube_field_rim_args;

extern const Kernel cube_field_rim;
