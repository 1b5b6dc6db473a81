/* Droplets that move over frozen heights, and the ground's answer to them. */
#pragma once
#include "grid/grid.h"
#include "terrain/erosion/ledger.h"

enum {
    DROPLET_BLOCK = 4, /* one droplet is abroad for each square of this many cells a side */
    DROPLET_ROUND = 4, /* the steps that it takes before the ground answers */
    DROPLET_LOAD_UNITS = 16384, /* a nominal full load, in the integers that are scattered */
    DROPLET_WATER_UNITS = 256,
    DROPLET_TALLIES = 1024,
    BRUSH_REACH = 2,
};

typedef struct {
    float x, y; /* in cells, from the first one's centre */
    float heading_x, heading_y;
    float energy; /* speed squared, in units of its own */
    int32_t load; /* negative once it is gone */
} Droplet;

typedef struct {
    uint64_t steps, lost_units;
} DropletTally;

/* Launched over the blocks. A batch is born at age 0, and is all gone by `lifetime`. */
typedef struct {
    Droplet *droplets;
    uint32_t *moved;       /* by cell: units laid less units taken, in two's complement */
    uint32_t *water;       /* by cell */
    DropletTally *tallies; /* DROPLET_TALLIES of them, to be summed */
    float *height_m;
    const float *sediment_m;
    Grid grid;
    uint32_t seed;
    int age, lifetime;
    float born; /* the share of the blocks that get a droplet */
    float full_load, units_per_m;
    float inertia, erosion, deposition, hardness;
} droplets_move_args;

/* Weights by the distance in rows and in columns, summing to 1 over the brush. */
typedef struct {
    float weights[BRUSH_REACH + 1][BRUSH_REACH + 1];
} Brush;

typedef struct {
    float *to_m;
    float *owed_m;        /* change that a guard has held back */
    uint32_t *next_moved; /* is cleared */
    const uint32_t *moved;
    const float *from_m;
    Grid grid;
    Brush brush;
    float unit_m;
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

extern const Kernel droplets_move, ground_answer, rain_book, water_book;
