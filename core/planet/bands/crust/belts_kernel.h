/* The kernels of the belts layer: for many plates, and for one. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/crust/margin.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    Margins margins;
    uint32_t seed;
    double radius_m, height_m;
    double old; /* a worn range's height over a young one's */
} belts_fold_args;

extern const Kernel belts_fold;
