/* Decides what can grow or lie on each cell. */
#pragma once
#include "grid/grid.h"
#include "terrain/maps/material.h"

/* A stream is this wide for each root of the area that it drains, less the second. */
#define STREAM_WIDTH_PER_ROOT_AREA 0.005f
#define STREAM_SPRING_M 1.0f

/* Each field after `flow` may be NULL. */
typedef struct {
    CoverCell *cells;
    const float *height, *flow, *lake, *sediment, *snow, *wear, *valid;
    Coats coats;
    Grid grid;
    int natural;
    float tree_line_m, snow_line_m;
    float cliff_slope;
    float woods, streams;
    float grain_m;
} cover_classify_args;

/* `surface` holds the depth of lakes before, and the height of the surface after. */
typedef struct {
    float *surface;
    const float *height, *snow;
    float snow_share, lake_share;
} cover_raise_args;

typedef struct {
    uint8_t *bytes;
    const float *mask;
} mask_pack_args;

extern const Kernel cover_classify, cover_raise, mask_pack;
