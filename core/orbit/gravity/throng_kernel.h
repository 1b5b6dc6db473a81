/* Moves a throng's bodies, and sums what their motion conserves. */
#pragma once
#include "device/kernel.h"
#include "orbit/gravity/pull.h"
#include "orbit/gravity/totals.h"

/* No place or speed may pass this, so that a mass times both is still a double. */
#define THRONG_LARGEST 1e100

enum { THRONG_BODY_BITS = 24 };

/* A kick for one time, then a drift for another. A body that would pass THRONG_LARGEST stays as it
 * was, and offers `step` and its index, in THRONG_BODY_BITS, for the least of `fault`. */
typedef struct {
    Orbiter *bodies;
    const Pull *pulls;
    uint64_t *fault;
    uint64_t step;
    double kick, drift;
} throng_leap_args;

/* Item i adds every `lanes`-th source from the i-th on, in order. */
typedef struct {
    Totals *sums;
    const Orbiter *bodies;
    const Pull *pulls;
    const int *order;
    int source_count, lanes;
} throng_sum_args;

extern const Kernel throng_leap, throng_sum;
