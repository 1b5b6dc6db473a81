/* Digs the ladder's craters, and paints the rays of the youngest. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/airless/crater.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    Ladder ladder;
    int wider; /* see ball_search.h */
} band_craters_args;

enum { MOST_RAYED = 24 };

typedef struct {
    Basis axes;    /* z is at its middle */
    double radius; /* as a chord of the unit sphere */
    double length; /* of its longest rays, in radii */
    double vintage, brightness;
    uint32_t luck;
} RayedCrater;

typedef struct {
    Sites sites;
    RayedCrater craters[MOST_RAYED];
    double radius_m;
    int count;
} band_rays_args;

extern const Kernel band_craters, band_rays;
