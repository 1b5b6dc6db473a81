/* Strews stones and boulders. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    double radius_m;
    double largest_m; /* each rung halves it */
    double rounding;
    float abundance;
    float dust; /* the share of a stone's top that has the soil's colour */
    int rungs;
    uint32_t seed;
} band_rocks_args;

extern const Kernel band_rocks;
