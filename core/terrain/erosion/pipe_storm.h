/* A storm on one grid: rain runs off as shallow water, and carries ground with it. */
#pragma once
#include "stack/layer.h"

typedef enum { CAPACITY_DISCHARGE, CAPACITY_VELOCITY } Capacity;

/* Depths are for the whole storm. */
typedef struct {
    int steps;      /* at least 1 */
    float rain_m;   /* above 0 */
    float travel_m; /* over which running water dwindles to 1/e */
    Capacity capacity;
    float strength_m, slope_m; /* the scale of the wear, on a steep slope of that length */
    float erosion, deposition, hardness, spread;
    float rock_slope, loose_slope;          /* what stands steeper moves */
    const float *rain_mask, *hardness_mask; /* either may be NULL */
    uint32_t seed;
    /* Makes it a shower on that finer level: patchy rain, on rivers that already run as the water
     * map has them, cuts rills. What it takes is put back evenly, within a few cells. */
    const Pass *finer;
    Keeper *keeper; /* or NULL */
} Storm;

/* Ends dry, with all the load put down: ground is lost only over an open edge. Takes 44 bytes a
 * cell while it runs. */
void storm_run(Device *device, const Terrain *terrain, const Storm *storm);
