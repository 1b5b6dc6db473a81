/* The kernels that lay floors and fans. */
#pragma once
#include "grid/ascent.h"
#include "grid/graph.h"
#include "terrain/erosion/facet.h"
#include "terrain/erosion/ledger.h"

typedef struct {
    Ascent ramp;
    const int32_t *receivers;
    const float *low_m, *high_m, *slope;
    Graph graph;
    float slope_scale, most_slope;
    float outlet_share; /* an outlet stands this far from its low towards its high */
} ramp_link_args;

/* What each stream carries, and how. */
typedef struct {
    float *slope;   /* on which it can just carry its load; holds the drained area on entry */
    float *floor_m; /* how deep it buries its valley; holds the load's volume on entry */
    float *fan_m;   /* the side of a cube that is a measure of its fan */
    float fan_slope, cell_m2, load_scale_m;
} streams_rate_args;

typedef struct {
    float *to_m;
    const float *from_m, *bed_m;
    Grid grid;
} mouths_widen_args;

/* The debris that runs out over a cell. */
typedef struct {
    float *level_m, *slope, *depth_m;
} Runout;

/* The runout's slope and depth are the streams' own. */
typedef struct {
    Runout runout;
    const float *ground_m, *bed_m;
    const int32_t *receivers;
    Graph graph;
    float fan_slope;
} runout_start_args;

typedef struct {
    Runout to, from;
    const float *ground_m;
    Grid grid;
    Facets facets;
} runout_spread_args;

typedef struct {
    float *to_m;
    const float *from_m, *bed_m;
    Grid grid;
    Facets facets;
    float fan_slope;
} alluvium_smooth_args;

/* to = max(level - by, least), as a height if `from_bed` is 0 and as a depth if it is 1. */
typedef struct {
    float *to_m;
    const float *level_m, *least_m, *bed_m;
    float by_m, from_bed;
} alluvium_lower_args;

typedef struct {
    float *height_m;
    const float *level_m;
    Ledger ledger;
    float recorded; /* 1 or 0 */
} alluvium_book_args;

extern const Kernel ramp_link, streams_rate, mouths_widen, runout_start, runout_spread,
    alluvium_smooth, alluvium_lower, alluvium_book;
