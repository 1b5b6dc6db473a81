/* Sweeps of rockfall and sliding on one grid. They keep the terrain's mass. */
#pragma once
#include "stack/keeper.h"
#include "stack/terrain.h"

typedef struct {
    float rock_slope, loose_slope; /* what stands steeper moves */
    float rate;                    /* from 0 to 1 */
    int sweeps;
    const float *hardness; /* by cell, or NULL: at 1 the rock never crumbles */
    Keeper *keeper;        /* or NULL */
} Talus;

void talus_settle(Device *device, const Terrain *terrain, Talus talus);
