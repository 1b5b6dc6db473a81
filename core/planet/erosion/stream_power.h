/* The stream_power layer of planets. */
#pragma once
#include "planet/band.h"
#include "planet/erosion/valleys_kernel.h"

extern const Band STREAM_POWER_BAND;

/* Its stage's state: all that its kernels take but the sites. */
typedef struct {
    valleys_warp_args warp;
    valleys_carve_args carve;
} Valleys;
