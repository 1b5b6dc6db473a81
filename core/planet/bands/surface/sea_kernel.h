/* Floods a planet. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    double level_m, plain_m, beach_m;
} band_sea_args;

extern const Kernel band_sea;
