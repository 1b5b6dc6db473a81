/* Unevenness for river beds to wind through. */
#pragma once
#include "device/kernel.h"

typedef struct {
    float *height_m;
    const float *bumps_m, *strength;
    const float *rain; /* ignored unless masked */
    float masked;
} floors_roughen_args;

extern const Kernel floors_roughen;
