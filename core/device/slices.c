/* A launch's first slice is the least, and later ones grow as their times allow.
 *
 * Where a few threads take far longer than the rest, every slice waits for one of them, and
 * hundreds of small slices take hundreds of times as long as the whole. So a slice of three times
 * the least is tried even past the limit. If that saves much, it is the least from then on. */
#include "device/slices.h"

enum { PARTS = 3, TEST_SLICES = 9 };

/* Waiting for a slice costs some 20 µs, which a launch under this share of the limit is spared. */
static const double UNTIMED_SHARE = 0.2;

/* Slices that have been cut equally often differ by less than the first in size. A trial must cut
 * the time of a block by the second. */
static const double SAME_SIZE = 1.5, WORTHWHILE = 1.5;

typedef struct {
    double blocks, block_ms;
} Sample;

typedef struct {
    Pacer *pacer;
    const Sliceable *launch;
    double blocks;   /* of the whole launch */
    double block_ms; /* in the latest slice; below 0 until it is known */
    Sample least;    /* the slowest of that size; no blocks until one is timed */
    Sample trial;    /* one that has not paid so far, or no blocks */
} Slicing;

static double slice_blocks(const Slice *slice) {
    return (double)slice->count[0] * slice->count[1];
}

static bool is_worth_a_trial(const Slicing *slicing, double blocks) {
    const Sample least = slicing->least;
    return slicing->trial.blocks == 0 && blocks <= PARTS * SAME_SIZE * least.blocks &&
           blocks * least.block_ms <= SLICE_MOST_STRETCH * slicing->pacer->most_ms;
}

static bool slice_fits(const Slicing *slicing, const Slice *slice) {
    const Pacer *pacer = slicing->pacer;
    const double blocks = slice_blocks(slice);
    if (slice->count[1] > SLICE_MOST_ROWS) {
        return false;
    }
    if (pacer->most_ms < 0 || blocks == 1) {
        return true;
    }
    if (pacer->most_ms == 0) {
        return slice->stride[0] * slice->stride[1] >= TEST_SLICES;
    }
    return blocks * slicing->launch->block_items <= pacer->least_items ||
           blocks <= slicing->least.blocks ||
           (slicing->block_ms >= 0 &&
            (blocks * slicing->block_ms <= pacer->most_ms || is_worth_a_trial(slicing, blocks)));
}

static void slicing_learn(Slicing *slicing, Sample sample) {
    Sample *least = &slicing->least;
    if (least->blocks == 0) {
        *least = sample;
    } else if (sample.blocks > SAME_SIZE * least->blocks) {
        slicing->trial = sample;
    } else if (sample.blocks * SAME_SIZE > least->blocks && sample.block_ms > least->block_ms) {
        least->block_ms = sample.block_ms;
    }
    if (slicing->trial.blocks > 0 && WORTHWHILE * slicing->trial.block_ms < least->block_ms) {
        *least = slicing->trial;
        slicing->trial = (Sample){0};
    }
    slicing->block_ms = sample.block_ms;
}

static bool slice_launch(Slicing *slicing, const Slice *slice) {
    Pacer *pacer = slicing->pacer;
    const double blocks = slice_blocks(slice);
    const bool is_long = slicing->blocks * slicing->block_ms > UNTIMED_SHARE * pacer->most_ms;
    const bool is_timed =
        blocks < slicing->blocks &&
        (pacer->times_all || (pacer->most_ms > 0 && (slicing->block_ms < 0 || is_long)));
    const double ms = slicing->launch->run(slicing->launch->context, slice, is_timed);
    if (is_timed && ms >= 0) {
        slicing_learn(slicing, (Sample){blocks, ms / blocks});
        pacer->longest_ms = ms > pacer->longest_ms ? ms : pacer->longest_ms;
    }
    return ms >= 0;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the blocks
static bool slice_run(Slicing *slicing, const Slice *slice) {
    if (slice_fits(slicing, slice)) {
        return slice_launch(slicing, slice);
    }
    const int axis = slice->count[1] >= slice->count[0];
    for (unsigned part = 0; part < PARTS && part < slice->count[axis]; part++) {
        Slice third = *slice;
        third.first[axis] += part * slice->stride[axis];
        third.stride[axis] *= PARTS;
        third.count[axis] = (slice->count[axis] - part + PARTS - 1) / PARTS;
        if (!slice_run(slicing, &third)) {
            return false;
        }
    }
    return true;
}

void slices_run(Pacer *pacer, const Sliceable *launch) {
    const Slice whole = {.stride = {1, 1}, .count = {launch->blocks[0], launch->blocks[1]}};
    slice_run(
        &(Slicing){
            .pacer = pacer, .launch = launch, .blocks = slice_blocks(&whole), .block_ms = -1},
        &whole);
}

double pacer_shift_ms(const Pacer *pacer, int items) {
    return pacer->most_ms == 0 || items > pacer->least_items ? pacer->most_ms : -1;
}
