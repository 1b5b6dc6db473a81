/* Where snow falls and melts, and how it slides. */
#pragma once
#include "grid/graph.h"

/* Fills the depths that fall on each cell and can melt there, as shares of the whole fall. */
typedef struct {
    float *fall, *melt;
    const float *height_m;
    const float *rain; /* may be NULL */
    Grid grid;
    Vec3 wind, sun; /* unit vectors towards where each comes from */
    float line_m, fade_m;
    float drift, exposure;
} snow_climate_args;

/* Takes from `snow_m` what will slide, and leaves in `share_m` that depth over the sum of the
 * weights of the cell's ways down. `surface_m` receives the top of the snow before it moves. */
typedef struct {
    float *kept_m, *share_m, *surface_m;
    const float *height_m, *snow_m;
    Graph graph;
    float rest_slope, bare_slope;
    float hold_m; /* what a slope halfway between those two holds */
} snow_loosen_args;

typedef struct {
    float *snow_m;
    const float *kept_m, *share_m, *surface_m;
    Graph graph;
} snow_gather_args;

/* Thins the snow on ribs a cell or two wide, and thickens it in clefts. */
typedef struct {
    float *snow_m;
    const float *height_m;
    Grid grid;
    float most; /* the depth lost for each metre that a cell stands over its neighbours */
} snow_nestle_args;

/* The sea takes whatever reaches it. */
typedef struct {
    float *snow_m;
    const float *height_m;
    float sea_m;
} snow_drown_args;

extern const Kernel snow_drown, snow_climate, snow_loosen, snow_gather, snow_nestle;
