/* Finds the waters of a terrain. One item of each kernel is one cell. */
#pragma once
#include "render/ground/ground.h"

typedef struct {
    StreamReach *reaches;
    const float *surface_m, *flow_m2;
    Grid grid;
    float streams; /* scales their width */
} waters_trace_args;

typedef struct {
    float *lake_m;
    const float *surface_m, *height_m;
    const CoverCell *cover;
    Grid grid;
} waters_sound_args;

/* Item i adds the number of cells at exactly 0 m in row i. */
typedef struct {
    uint32_t *count;
    const float *height_m;
    Grid grid;
} waters_count_flat_args;

/* Gives those cells a bed that deepens away from the land. */
typedef struct {
    float *surface_m;
    const float *height_m;
    Grid grid;
    float deepest_m;
} waters_dredge_args;

extern const Kernel waters_trace, waters_sound, waters_count_flat, waters_dredge;
