/* The kernels behind rock.h. */
#pragma once
#include "device/kernel.h"

#include <stdint.h>

/* From noise to a strength between a half and 2, or more under the mask. */
typedef struct {
    float *bodies; /* holds the mask's hardness at first */
    const float *noise;
} bodies_shape_args;

typedef struct {
    float *strength;
    const float *bodies, *height_m;
    float per_bed_m, contrast;
    uint32_t seed;
} beds_expose_args;

extern const Kernel bodies_shape, beds_expose;
