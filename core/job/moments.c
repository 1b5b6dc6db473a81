/* Finds a decimal fraction for the time between states. */
#include "job/moments.h"

#include "math/precise.h"

static const double MOST_ROWS = 1e9;
static const double NEARLY_ONE = 1 - 1e-9;

static Moments stated(double every) {
    for (Moments moments = {.divisor = 1}; moments.divisor <= 1e9; moments.divisor *= 10) {
        moments.stride = floor(every * moments.divisor + 0.5);
        if (moments.stride / moments.divisor == every) {
            return moments;
        }
    }
    return (Moments){.stride = every, .divisor = 1};
}

/* 1, 2 or 5 times a power of ten. */
static Moments rounded(double least) {
    Moments moments = {.stride = 1, .divisor = 1};
    while (least > 0 && 1 / moments.divisor > least) {
        moments.divisor *= 10;
    }
    for (int n = 0; moments.stride / moments.divisor < least; n++) {
        moments.stride *= n % 3 == 1 ? 2.5 : 2;
    }
    return moments;
}

bool moments_choose(Moments *moments, double every, double duration, int usual, double rows_each,
                    Error *error) {
    *moments = every > 0 ? stated(every) : rounded(duration / usual);
    moments->duration = duration;
    const double spans = ceil(duration * NEARLY_ONE * moments->divisor / moments->stride);
    moments->count = (int)mind(spans, MOST_ROWS) + 1;
    return spans * maxd(rows_each, 1) <= MOST_ROWS ||
           FAIL_INPUT(error, "--every %g over %g is more than %g rows; give a longer time", every,
                      duration, MOST_ROWS);
}

double moments_time(const Moments *moments, int n) {
    return n + 1 < moments->count ? n * moments->stride / moments->divisor : moments->duration;
}
