/* A shower of droplets on one grid. */
#pragma once
#include "stack/keeper.h"
#include "stack/terrain.h"

/* Depths are for all the droplets together, spread over the map, so their number sets the quality
 * and not the strength. */
typedef struct {
    float droplets_a_cell;
    int lifetime;     /* in steps of one cell */
    float radius_m;   /* of the brush; it reaches no further than BRUSH_REACH cells */
    float capacity_m; /* of ground that they can carry at once, on a steep slope */
    float rain_m;
    float inertia, erosion, deposition, hardness;
    uint32_t seed;
    const float *rain_mask, *hardness_mask; /* by cell, or NULL */
    Keeper *keeper;                         /* or NULL */
} Rain;

typedef struct {
    int64_t steps;
    double lost_m3; /* carried off an open edge */
} RainTotals;

/* Asking for `totals`, which may be NULL, waits for the device. They leave out what a checkpoint
 * spared. */
void rain_fall(Device *device, const Terrain *terrain, const Rain *rain, RainTotals *totals);
