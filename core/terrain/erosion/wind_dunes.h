/* Dunes in loose sand on a fixed bed. */
#pragma once
#include "base/param.h"
#include "grid/grid.h"
#include "stack/keeper.h"

enum { MOST_WINDS = 8 };

typedef struct {
    float from_deg;
    float share; /* of the time; all add up to 1 */
} Season;

/* The keys of one entry of a layer's `winds`. */
extern const Param SEASON_PARAMS[];

typedef struct {
    Season seasons[MOST_WINDS];
    int season_count;
    float wavelength_m;
    float travel; /* in wavelengths */
    float variation;
    float repose_slope;
    uint32_t seed;
    Keeper *keeper; /* or NULL */
} Dunes;

/* Changes `sand_m`, and keeps its sum. */
void dunes_build(Device *device, const Dunes *dunes, Grid grid, float *sand_m, const float *bed_m);

/* Gives dunes that were enlarged their edges and their plane slip faces back. */
void dunes_sharpen(Device *device, const Dunes *dunes, Grid grid, float *sand_m,
                   const float *bed_m);
