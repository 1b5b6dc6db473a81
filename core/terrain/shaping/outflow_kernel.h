/* The kernel behind outflow.h. */
#pragma once
#include "device/kernel.h"

#include <stdint.h>

typedef struct {
    float *height_m;
    const int32_t *receivers;
    float fall_m; /* on each step */
    bool cuts;
} routes_grade_args;

extern const Kernel routes_grade;
