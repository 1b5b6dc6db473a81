/* Paints the rays of young craters into SITE_EJECTA. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

enum { MOST_RAYED = 24 };

typedef struct {
    Basis axes; /* z is at its middle */
    double vintage;
    float radius; /* as a chord of the unit sphere */
    float length; /* of its longest rays, in radii */
    float brightness;
    uint32_t luck;
} RayedCrater;

typedef struct {
    Sites sites;
    RayedCrater craters[MOST_RAYED];
    double radius_m;
    int count;
} band_rays_args;

extern const Kernel band_rays;
