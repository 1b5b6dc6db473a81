/* Until a kernel's pace is known its slices are the least, and they grow as their times allow. */
#include "device/slices.h"

enum { PARTS = 3, TEST_SLICES = 9, TRUSTED_TEAM_SHARES = 8 };

/* Waiting for a slice costs some 20 µs, which a launch under this share of the limit is spared. */
static const double UNTIMED_SHARE = 0.2;

typedef struct {
    Pacer *pacer;
    const Sliceable *launch;
    double blocks;   /* of the whole launch */
    double block_ms; /* below 0 until it is known */
} Slicing;

static Pace *pace_find(Pacer *pacer, const void *kernel) {
    for (int i = 0; i < pacer->pace_count; i++) {
        if (pacer->paces[i].kernel == kernel && pacer->paces[i].step == pacer->step) {
            return &pacer->paces[i];
        }
    }
    pacer->pace_count = pacer->pace_count % PACER_ROOM + 1;
    Pace *pace = &pacer->paces[pacer->pace_count - 1];
    *pace = (Pace){.kernel = kernel, .step = pacer->step, .block_ms = -1};
    return pace;
}

static double slice_blocks(const Slice *slice) {
    return (double)slice->count[0] * slice->count[1];
}

static bool slice_fits(const Slicing *slicing, const Slice *slice) {
    const Pacer *pacer = slicing->pacer;
    const double blocks = slice_blocks(slice);
    if (slice->count[1] > SLICE_MOST_ROWS) {
        return false;
    }
    if (pacer->most_ms == 0) {
        return blocks == 1 || slice->stride[0] * slice->stride[1] >= TEST_SLICES;
    }
    return blocks == 1 || blocks * slicing->launch->block_items <= pacer->least_items ||
           (slicing->block_ms >= 0 && blocks * slicing->block_ms <= pacer->most_ms);
}

static bool slice_launch(Slicing *slicing, const Slice *slice) {
    Pacer *pacer = slicing->pacer;
    const bool is_long = slicing->blocks * slicing->block_ms > UNTIMED_SHARE * pacer->most_ms;
    const bool is_timed = (pacer->most_ms > 0 && (slicing->block_ms < 0 || is_long)) ||
                          (pacer->times_all && slice_blocks(slice) < slicing->blocks);
    const double ms = slicing->launch->run(slicing->launch->context, slice, is_timed);
    if (is_timed && ms >= 0) {
        slicing->block_ms = ms / slice_blocks(slice);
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
    Slicing slicing = {.pacer = pacer, .launch = launch, .blocks = slice_blocks(&whole)};
    if (slicing.blocks * launch->block_items <= pacer->least_items) {
        slice_run(&slicing, &whole);
        return;
    }
    Pace *pace = pace_find(pacer, launch->kernel);
    slicing.block_ms = pacer->is_wary ? -1 : pace->block_ms;
    slice_run(&slicing, &whole);
    pace->block_ms = slicing.block_ms;
}

double pacer_shift_ms(const Pacer *pacer, int items) {
    const int least = pacer->least_items * (pacer->is_wary ? 1 : TRUSTED_TEAM_SHARES);
    return pacer->most_ms == 0 || items > least ? pacer->most_ms : -1;
}
