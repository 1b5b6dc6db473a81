/* The kernels of one stream-power step in the order that they run, and one that prepares it. */
#pragma once
#include "grid/span.h"
#include "grid/topology.h"
#include "terrain/erosion/facet.h"
#include "terrain/erosion/ledger.h"

/* A cell rises by most_m × its value in the pattern. */
typedef struct {
    const float *pattern;
    float most_m;
} Uplift;

/* For each cell, change = offset + share × (the change of the cell `next`). */
typedef struct {
    float *offset_m, *share;
    int32_t *next;
} Chain;

typedef struct {
    Chain chain;
    const int32_t *receivers;
    const float *level_m, *area_m2, *strength;
    Uplift uplift;
    Graph graph;
    float cutting;   /* K × dt */
    float exponent;  /* m */
    float threshold; /* is taken from A^m over the strength squared */
    float most_area_m2;
    float base_level_m, outside_lift; /* outlets cut no lower */
} incision_link_args;

typedef incision_link_args sphere_incision_link_args;

/* Each round makes the chain reach this many times as far. Two would take twice the passes over
 * memory, which cost more than the look-ups. */
enum { CHAIN_GROWTH = 4 };

typedef struct {
    Chain to, from;
} chain_extend_args;

typedef struct {
    float *cut_m; /* holds the lake level on entry */
    const float *height_m, *change_m;
    Uplift uplift;
    float lake_fill;
    const float *rain;
    float masked; /* 1, or 0 to ignore that */
} incision_apply_args;

typedef struct {
    float *to;
    const float *from, *strength;
    Grid grid;
    float spread_m2; /* D × dt */
} creep_step_args;

typedef struct {
    float *after_m; /* one step of creep from before_m */
    const float *before_m;
    const float *kept_m, *crept_m; /* and the same of these */
    Grid grid;
    float share;
} creep_spare_args;

typedef struct {
    float *to;
    const float *from, *strength;
    Grid grid;
    Facets facets;
    float most_slope;
} slopes_limit_args;

/* `height_m` holds the ground before the step, which is booked against it. */
typedef struct {
    float *height_m;
    const float *from;
    Uplift uplift;
    Ledger ledger;
    float recorded, covers; /* 1 or 0: it goes into the record, and into the sediment */
} incision_book_args;

/* Adds to the wear and deposit, and changes nothing else. */
typedef incision_book_args incision_record_args;

typedef struct {
    float *pattern;
    const float *height_m, *mask;
    Span span;
    float focus;
    float masked; /* 1, or 0 to ignore the mask */
} uplift_shape_args;

extern const Kernel incision_link, sphere_incision_link, chain_extend, incision_apply, creep_step,
    creep_spare, slopes_limit, incision_record, incision_book, uplift_shape;
