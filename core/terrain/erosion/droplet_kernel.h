/* Droplets that move over frozen heights, and the ground's answer to them. */
#pragma once
#include "grid/grid.h"
#include "terrain/erosion/ledger.h"

enum {
    DROPLET_BLOCK = 4, /* one droplet is abroad for each square of this many cells a side */
    DROPLET_ROUND = 4, /* the steps that it takes before the ground answers */
    DROPLET_LOAD_UNITS = 16384, /* a nominal full load, in the integers that are scattered */
    DROPLET_WATER_UNITS = 256,
    BRUSH_REACH = 2,
};

/* One value for each block of the grid. */
typedef struct {
    float *x, *y; /* in cells, from the first one's centre */
    float *heading_x, *heading_y;
    float *energy; /* speed squared, in units of its own */
    int32_t *load; /* negative once it is gone */
} Droplets;

/* Launched over the blocks, as a grid. */
typedef struct {
    Droplets droplets;
    Grid grid;
    uint32_t seed;
    float share; /* of the blocks that get a droplet */
    const float *rain_mask;
    float masked; /* 1, or 0 to ignore that */
} droplets_spawn_args;

/* One direction of the grid, with its edges turned into numbers so that a step needs no branch. */
typedef struct {
    int size;
    int before_first, after_last; /* the cells that stand in for those */
    float wraps, leaks;           /* 1 or 0 */
    float step;                   /* in cells */
    float per_cell_m;
} DropletAxis;

/* Launched over the blocks. */
typedef struct {
    Droplets droplets;
    uint32_t *moved;       /* by cell: units laid less units taken, in two's complement */
    uint32_t *passed;      /* by cell: units of water */
    int32_t *steps, *lost; /* running totals by block; the units lost went over an open edge */
    float *height_m;
    const float *sediment_m;
    DropletAxis x, y;
    float water[DROPLET_ROUND]; /* from 1 at birth to 0, when it puts its load down */
    uint32_t water_units[DROPLET_ROUND];
    float sea_m; /* it stops under this */
    float per_step_m, full_load, units_per_m;
    float inertia, erosion, deposition, hardness;
    const float *hardness_mask;
    int masked; /* 1, or 0 to ignore that */
} droplets_move_args;

/* Launched over the blocks. */
typedef struct {
    Droplets droplets;
    int32_t *lost;
    const float *outside;
    DropletAxis x, y;
} droplets_leave_args;

/* Weights by the distance in rows and in columns, summing to 1 over the brush. */
typedef struct {
    float weights[BRUSH_REACH + 1][BRUSH_REACH + 1];
} DropletBrush;

typedef struct {
    float *to_m;
    float *owed_m;        /* change that a guard has held back */
    uint32_t *next_moved; /* starts with what is passed on */
    const uint32_t *moved;
    const float *from_m;
    Grid grid;
    DropletBrush brush;
    float unit_m;
    float passed_per_m; /* 1 / unit_m, or 0 in the last round */
} ground_answer_args;

/* Brings the terrain up to date with the working heights, and with a share of what they are owed.
 */
typedef struct {
    float *height_m;
    const float *from_m, *owed_m;
    Ledger ledger;
    float owed_share;
} rain_book_args;

typedef struct {
    float *water_m;
    const uint32_t *water;
    float unit_m;
} water_book_args;

extern const Kernel droplets_spawn, droplets_move, droplets_leave, ground_answer, rain_book,
    water_book;
