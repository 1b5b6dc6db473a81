/* The kernels of one stream-power step, in the order that they run. */
#pragma once
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* For each cell, change = offset + share × (the change of the cell `next`). */
typedef struct {
    float *offset_m, *share;
    int32_t *next;
} Chain;

typedef struct {
    Chain chain;
    const int32_t *receivers;
    const float *level_m, *area_m2, *uplift_m, *strength;
    Graph graph;
    float cutting;  /* K × dt */
    float exponent; /* m */
    float most_area_m2;
    float base_level_m; /* outlets cut no lower */
} incision_link_args;

typedef struct {
    Chain to, from;
} chain_double_args;

typedef struct {
    float *cut_m; /* holds the lake level on entry */
    const float *height_m, *change_m, *uplift_m;
    float lake_fill;
} incision_apply_args;

typedef struct {
    float *to;
    const float *from;
    Grid grid;
    float spread_m2; /* D × dt */
} creep_step_args;

typedef struct {
    float *to;
    const float *from, *strength;
    Grid grid;
    float most_slope;
} slopes_limit_args;

/* `height_m` holds the ground before the step, which is booked against it. */
typedef struct {
    float *height_m;
    const float *from, *uplift_m;
    Ledger ledger;
} incision_book_args;

/* From noise to a factor between a half and 2. */
typedef struct {
    float *strength;
} strength_shape_args;

typedef struct {
    float *uplift_m;
    const float *height_m;
    float low_m, per_m; /* turn a height into a share of the range */
    float most_m, focus;
} uplift_shape_args;

typedef struct {
    float *to;
    const float *height_m, *noise;
    Grid grid;
    float scale_m;
} gullies_seed_args;

typedef struct {
    float *to;
    const float *height_m;
    Grid grid;
    float amount;
} crests_sharpen_args;

typedef struct {
    float *height_m;
    const float *level_m, *lake_m;
    float share;
} pits_fill_args;

extern const Kernel incision_link, chain_double, incision_apply, creep_step, slopes_limit,
    incision_book, strength_shape, uplift_shape, gullies_seed, crests_sharpen, pits_fill;
