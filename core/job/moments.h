/* The times at which states are written: round multiples of one time, and last the duration. */
#pragma once
#include "base/error.h"

enum { MOMENTS_USUAL = 500 };

/* Moment n is at n × stride / divisor, so that a tenth of a second gives 0.3 and no more digits. */
typedef struct {
    double stride, divisor;
    double duration;
    int count;
} Moments;

/* With an `every` of 0, they are a round time apart and no more than about `usual`. Refuses more
 * rows than a file should have, at so many a moment. */
bool moments_choose(Moments *moments, double every, double duration, int usual, double rows_each,
                    Error *error);

double moments_time(const Moments *moments, int n);
