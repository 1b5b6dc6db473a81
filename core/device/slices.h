/* Cuts a GPU's launch into slices, each too short for a display's watchdog to notice.
 *
 * A launch is a grid of blocks, and a slice is every third, ninth or 27th of its columns or rows.
 * So it is a fair sample of the whole, sky and ground alike, and its time tells that of the rest.
 * Thirds, since halves would fall into step with grids whose sides are powers of two. No item
 * reads what another of its launch writes, so no byte depends on the cuts. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { SLICE_MOST_ROWS = 65535 };

/* Where short slices would be very wasteful, one may take so many times what it should. */
enum { SLICE_MOST_STRETCH = 12 };

/* Across and down, the blocks first, first + stride and so on: `count` of them. */
typedef struct {
    unsigned first[2], stride[2], count[2];
} Slice;

typedef struct {
    /* What a slice should take at most. 0 cuts all that can be, as a test; below 0, nothing is cut.
     */
    double most_ms;
    int least_items;   /* fewer would leave the card idle, and be done no sooner */
    bool times_all;    /* for a report */
    double longest_ms; /* among the slices that were timed since this was last cleared */
} Pacer;

typedef struct {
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
