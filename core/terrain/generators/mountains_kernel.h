/* The kernels of range and volcano. Each reads its valleys at a place shifted by `east_m` and
 * `north_m`, which takes the straight lines out of them. */
#pragma once
#include "terrain/generators/placement.h"
#include "terrain/generators/valleys.h"

#define RANGE_FLOOR_WIDTH 0.1f
#define RANGE_CEILING 1e6f

/* Raises the heights to the range. */
typedef struct {
    float *height_m;
    const float *east_m, *north_m;
    const float *crags; /* as shares of the height */
    Placement placement;
    Valleys valleys;
    float summit_m;
    float per_summit; /* 1 / the greatest height in `valleys` */
} range_raise_args;

enum { MOST_CONES = 64 };

typedef enum { FLANKS_STRATO, FLANKS_SHIELD } Flanks;

typedef struct {
    float x_m, y_m, radius_m, height_m;
} Cone;

/* Raises the heights to the volcano. */
typedef struct {
    float *height_m;
    const float *east_m, *north_m, *lumps;
    Placement placement;
    Valleys ravines, gullies; /* in metres under a flank cut at full strength */
    float cut;
    Flanks flanks;
    float radius_x_m, radius_y_m, rim_m;
    float crater; /* as a share of the radius */
    float depth_m, roughness;
    uint32_t seed;
    int cone_count;
    Cone cones[MOST_CONES];
} volcano_raise_args;

extern const Kernel range_raise, volcano_raise;
