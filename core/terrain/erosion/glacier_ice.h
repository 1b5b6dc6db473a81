/* Where the ice of a glacier layer lies, and the bed that it would wear. */
#pragma once
#include "stack/layer.h"
#include "terrain/erosion/glacier_kernel.h"

/* The layer's parameters. */
typedef struct {
    float line, line_m, melt;
    float width_m, depth_m, wall_deg;
    float cirque_depth_m, cirque_area_m2;
    float overdeepening_m, moraine_m;
    bool leave_ice;
} Glacier;

enum { GLACIER_SEED_ROCK, GLACIER_SEED_WANDER, GLACIER_SEED_KNOBS, GLACIER_SEED_MORAINE };

/* The ice's edge is this soft, in widths of the largest trough. */
#define GLACIER_RIM 0.02f

/* The bed, the surface of the ice, and from 0 to 1 where ice lies; all on the terrain's grid. */
typedef struct {
    float *bed_m, *surface_m, *cover;
} Glaciation;

/* Allocates its fields, and leaves the terrain as it is. */
Glaciation glaciation_new(const Pass *pass, Climate climate);
