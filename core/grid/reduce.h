/* Statistics of a field on the device. */
#pragma once
#include "device/device.h"

typedef struct {
    float low, high;
} Extremes;

/* Waits for the device. Both are 0 if it is not live. */
Extremes field_extremes(Device *device, const float *field, int count);

/* Waits for the device, and is 0 if it is not live. */
double field_sum(Device *device, const float *field, int count);

/* The extremes without waiting: allocates the keys that reduce_kernel.h describes. */
const uint64_t *field_extreme_keys(Device *device, const float *field, int count);
