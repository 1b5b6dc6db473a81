/* Whitens cold ground, and heaps caps on the poles. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/surface/warmth.h"

typedef struct {
    Sites sites;
    Warmth warmth;
    Vec3 color;
    float below_k;
    double radius_m;
    double cap_m;
    double cap_reach; /* from the axis, on the unit sphere; above 0 */
    uint32_t seed;
} band_frost_args;

extern const Kernel band_frost;
