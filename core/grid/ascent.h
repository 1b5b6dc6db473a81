/* A level that climbs the drainage from its outlets, between bounds. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* For each cell, level = clamp(rise + the level of the cell `next`, low, high). An outlet is its
 * own next, with no rise. */
typedef struct {
    float *rise_m, *low_m, *high_m;
    int32_t *next;
} Ascent;

Ascent ascent_new(Device *device, int cells);

/* Allocates, and uses up the ascent. Returns the levels, which heed all that lies within the map's
 * width plus height downstream. */
const float *ascent_solve(Device *device, Grid grid, Ascent ascent);
