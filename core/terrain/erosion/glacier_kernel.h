/* The kernels of the glacier layer, in the order that they run. */
#pragma once
#include "grid/ascent.h"
#include "grid/graph.h"
#include "terrain/erosion/ledger.h"

/* Ice is measured by the area of full snowfall that would feed it. */
typedef struct {
    float line_m;   /* the equilibrium line */
    float per_m;    /* snowfall is full, and melt is `melt`, 1 / per_m above and below it */
    float melt;     /* in full snowfalls */
    float width_m;  /* of a trough at `full_m2` */
    float full_m2;  /* more ice makes a trough no larger */
    float least_m2; /* less ice makes none */
} Climate;

/* A floor at this height is none. */
#define NO_FLOOR_M 1e20f

typedef struct {
    float *snow_m2, *melt_m2;
    int32_t *donors; /* a bit for each link by which ice arrives */
    const int32_t *receivers;
    const float *height_m, *rain;
    Graph graph;
    Climate climate;
} ice_balance_args;

typedef struct {
    float *to_m2;
    const float *from_m2, *snow_m2, *melt_m2;
    const int32_t *donors;
    Graph graph;
    float per_full_m2;
} ice_flow_args;

typedef struct {
    float *floor_m, *cirque_m, *half_width_m;
    const float *flux_m2, *smooth_m, *smoother_m, *strength;
    const int32_t *donors;
    Graph graph;
    Climate climate;
    float depth_m, cirque_depth_m;
} floors_sink_args;

typedef struct {
    float *to_m;
    const float *from_m;
    const int32_t *donors;
    Graph graph;
} cirques_extend_args;

typedef struct {
    Ascent grade;
    const int32_t *receivers;
    float *floor_m;
    const float *cirque_m;
    float cell_m;
} grade_begin_args;

typedef struct {
    float *floor_m;
    int32_t *sites;
    const float *graded_m, *half_width_m;
    float overdeepening_m;
} floors_grade_args;

/* A site is a cell on a flow line, as x + 65536 y. */
typedef struct {
    const int32_t *sites;
    const float *floor_m, *half_width_m, *strength;
    Grid grid;
    float wall_slope;
} Troughs;

typedef struct {
    int32_t *sites;
    Troughs troughs;
    int jump_x, jump_y;
} troughs_spread_args;

typedef struct {
    float *bed_m, *surface_m, *cover;
    const float *height_m, *smooth_m, *knobs_m;
    Troughs troughs;
    float width_m;
} troughs_shape_args;

typedef struct {
    float *to_m;
    const float *from_m;
    Grid grid;
} seams_smooth_args;

typedef struct {
    float *to_m;
    const float *height_m, *bed_m, *cover, *hardness, *noise;
    Ledger ledger;
    Grid grid;
    Climate climate;
    float moraine_m;
} troughs_cut_args;

typedef struct {
    float *height_m;
    const float *lake_m, *old_lake_m;
    Ledger ledger;
    float overdeepening_m;
} basins_fill_args;

typedef struct {
    float *snow_m;
    const float *surface_m, *height_m, *cover;
} ice_leave_args;

extern const Kernel ice_balance, ice_flow, floors_sink, cirques_extend, grade_begin, floors_grade,
    troughs_spread, troughs_shape, seams_smooth, troughs_cut, basins_fill, ice_leave;
