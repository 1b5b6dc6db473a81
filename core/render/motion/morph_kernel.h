/* Orders a terrain's cells from channel to ridge, and blends two states of it in that order. */
#pragma once
#include "render/ground/waters.h"

/* to = |height - surroundings| */
typedef struct {
    float *to;
    const float *height, *surroundings;
} morph_stray_args;

/* `rank` holds a drained area before, and afterwards is least in the largest channels. */
typedef struct {
    float *rank;
    const float *height, *surroundings, *stray;
    float cell_m2;
} morph_rank_args;

/* How much of the first state is left in each cell, when that share of the time has passed. */
typedef struct {
    float *left;
    const float *rank;
    float least, per_rank; /* these bring the ranks to between 0 and 1 */
    float share;
} morph_weigh_args;

/* Exactly `last` where nothing is left. */
typedef struct {
    float *to;
    const float *first, *last, *left;
} morph_floats_args;

/* The same for cells of so many bytes. */
typedef struct {
    uint8_t *to;
    const uint8_t *first, *last;
    const float *left;
    int cell_bytes;
} morph_bytes_args;

/* The last state's streams and lakes, as far as their beds are ready. Either may be NULL. */
typedef struct {
    StreamReach *reaches;
    float *lake_m;
    Waters last;
    const float *left;
} morph_waters_args;

typedef struct {
    float *to;
    const float *first, *last;
} morph_higher_args;

extern const Kernel morph_stray, morph_rank, morph_weigh, morph_floats, morph_bytes, morph_waters,
    morph_higher;
