/* Cuts a GPU's launch into slices, each too short for a display's watchdog to notice.
 *
 * A launch is a grid of blocks, and a slice is every third, ninth or 27th of its columns or rows.
 * So it is a fair sample of the whole, sky and ground alike, and its time tells that of the rest.
 * Thirds, since halves would fall into step with grids whose sides are powers of two. No item
 * reads what another of its launch writes, so no byte depends on the cuts. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { SLICE_MOST_ROWS = 65535, PACER_ROOM = 512 };

/* Across and down, the blocks first, first + stride and so on: `count` of them. */
typedef struct {
    unsigned first[2], stride[2], count[2];
} Slice;

typedef struct {
    const void *kernel;
    uint64_t step;
    double block_ms;
} Pace;

typedef struct {
    double most_ms;    /* what a slice should take at most; 0 cuts all that can be, as a test */
    int least_items;   /* fewer would leave the card idle, and be done no sooner */
    bool is_wary;      /* it times every large launch afresh, and trusts no earlier one */
    bool times_all;    /* for a report */
    uint64_t step;     /* a pace holds within one step, since another has other arguments */
    double longest_ms; /* among the slices that were timed since this was last cleared */
    Pace paces[PACER_ROOM];
    int pace_count;
} Pacer;

typedef struct {
    const void *kernel; /* only tells one from another */
    unsigned blocks[2];
    int block_items;
    /* Launches a slice. Gives its time if asked to wait for it, or else 0; below 0 if it failed. */
    double (*run)(const void *context, const Slice *slice, bool is_timed);
    const void *context;
} Sliceable;

void slices_run(Pacer *pacer, const Sliceable *launch);

/* A team cannot be sliced, but can rest between its rounds. This is how long one of so many items
 * may work before it does, or below 0 if it is too small to be worth the asking. */
double pacer_shift_ms(const Pacer *pacer, int items);
