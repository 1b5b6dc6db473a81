/* Sorting and running sums on the device. Both have one right answer, so a device's size and
 * schedule cannot show in it. */
#pragma once
#include "device/device.h"
#include "grid/ordering_kernel.h"

/* Least first. `spare` is as long as `keys`, and is overwritten. */
void keys_sort(Device *device, WideKey *keys, WideKey *spare, int count);

/* Replaces each by the sum of those before it. The sum of all must fit an int. */
void counts_scan(Device *device, int *counts, int count);
