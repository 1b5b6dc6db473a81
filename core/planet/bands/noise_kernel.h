/* Sets the height to a sum of octaves. */
#pragma once
#include "device/kernel.h"
#include "planet/octaves.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    OctaveSum octaves;
    double height_m, offset_m;
} band_noise_args;

extern const Kernel band_noise;
