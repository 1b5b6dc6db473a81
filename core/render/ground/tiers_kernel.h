/* Finds how near the ground in view is, and fills the tiers. */
#pragma once
#include "render/ground/ground.h"
#include "render/ground/legs.h"

enum { SOUNDING_COLUMNS = 7, SOUNDING_ROWS = 7 };

/* One item is one ray through the frame. Its depth is how far it gets before it meets the ground
 * or passes near it, which unlike the distance to a hit changes smoothly as the camera moves. */
typedef struct {
    float *depths_m;
    Heightfield field;
    Camera camera;
    float nearest_m, farthest_m;
} tiers_sound_args;

/* The one item finds two heights under the viewer: of the patches, and of the finest ground. */
typedef struct {
    float *heights_m;
    Ground ground;
    int is_plain;
} tiers_stand_args;

/* One item is one sample of a tier. */
typedef struct {
    float *heights;
    Ground ground;
    Heightfield parent;
    Pane pane;
    int first_x, first_y; /* on its lattice, counted from the terrain's first sample */
    float cell_x_m, cell_y_m;
    float sink_m;     /* by which the ground round the viewer is lowered */
    float headroom_m; /* the most that it may still lie above the patches there */
    int is_plain;     /* it is only smoothed */
} tiers_fill_args;

extern const Kernel tiers_sound, tiers_stand, tiers_fill;
