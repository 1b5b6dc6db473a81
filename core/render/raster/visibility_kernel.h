/* Finds the nearest primitive at each sample. */
#pragma once
#include "device/kernel.h"
#include "render/raster/ensemble.h"

enum { TALLY_BLOCK = 128 };

/* Some samples of some rows of a viewport: all the rows of the first sample, then of the next. */
typedef struct {
    uint64_t *glimpses;
    int first_row, rows;
    int first_sample, samples;
} Slate;

INLINE uint64_t *slate_row(const Slate *slate, int width, int sample, int row) {
    return slate->glimpses +
           ((sample - slate->first_sample) * slate->rows + row - slate->first_row) * width;
}

/* The tiles of the primitives that are too large for one item to draw. */
typedef struct {
    uint32_t *tiles;  /* of each primitive; once summed, with those before it in its block */
    uint64_t *blocks; /* likewise, of each block of primitives */
    int count;        /* of primitives */
} TileTally;

/* One item is one primitive. */
typedef struct {
    Ensemble ensemble;
    Viewport viewport;
    Slate slate;
    TileTally tally;
} visibility_small_args;

/* One item is one block. */
typedef struct {
    TileTally tally;
} visibility_sum_args;

/* It has one item. */
typedef visibility_sum_args visibility_total_args;

/* The items share the tiles out evenly. */
typedef struct {
    Ensemble ensemble;
    Viewport viewport;
    Slate slate;
    TileTally tally;
    int items;
} visibility_large_args;

extern const Kernel visibility_small, visibility_sum, visibility_total, visibility_large;
