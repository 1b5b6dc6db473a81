/* Digs giant basins, and floods the low ground with lava. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

enum { MOST_BASINS = 40 };

typedef struct {
    Vec3d centre;
    double radius; /* of its main ring, as a chord of the unit sphere */
    double depth_m;
    double crisp; /* from 0 for one that has lost its rings to 1 */
} Basin;

typedef struct {
    double *head_m;  /* how high lava would stand at each site, less a level common to all */
    double *plain_m; /* the ground's height between its craters */
    double depth_m;  /* the scale of that, and of the largest basin */
    double radius_m;
    uint32_t seed;
} Magma;

typedef struct {
    Sites sites;
    Magma magma;
    Basin basins[MOST_BASINS]; /* the oldest first */
    Vec3d near_side;
    double swell_m;
    int count;
} band_basins_args;

/* Writes the height of the ground over the magma's head. */
typedef struct {
    float *freeboard_m;
    const double *height_m, *head_m;
} maria_sound_args;

typedef struct {
    Sites sites;
    Magma magma;
    double level_m;
} band_maria_args;

extern const Kernel band_basins, maria_sound, band_maria;
