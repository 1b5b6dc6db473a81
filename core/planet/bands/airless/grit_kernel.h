/* Roughens the ground, and mottles its soil and its stone. */
#pragma once
#include "device/kernel.h"
#include "planet/octaves.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    OctaveSum octaves;
    double roughness, mottling;
} band_grit_args;

extern const Kernel band_grit;
