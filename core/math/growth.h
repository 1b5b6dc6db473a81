/* Exponentials, logarithms and cube roots of doubles, within two units of the last place. As in
 * precise.h, each gives the same bits on every target and must not be given NaN. */
#pragma once
#include "math/precise.h"

/* ln 2, as the nearest double and what that misses. */
#define LN2_HIGH 0.6931471805599453
#define LN2_LOW 2.3190468138462996e-17

/* It stays finite, and is 0 from -746 down. */
INLINE double precise_exp(double x) {
    x = clampd(x, -746, 709.75);
    const double doublings = floor(fmad(x, 1 / LN2_HIGH, 0.5));
    const double r = fmad(-doublings, LN2_LOW, fmad(-doublings, LN2_HIGH, x));
    double sum = 1;
    UNROLL
    for (int k = 14; k > 0; k--) {
        sum = fmad(r * (1.0 / k), sum, 1);
    }
    return ldexp(sum, (int)doublings);
}

/* For a finite x above 0. The series is that of 2 atanh((m - 1) / (m + 1)). */
INLINE double precise_log(double x) {
    int exponent;
    const double fraction = frexp(x, &exponent);
    const bool is_low = fraction < 0.7071067811865476;
    const double excess = (is_low ? 2 * fraction : fraction) - 1;
    const double doublings = exponent - is_low;
    const double s = excess / (excess + 2);
    double sum = 0;
    UNROLL
    for (int k = 23; k > 1; k -= 2) {
        sum = s * s * (sum + 2.0 / k);
    }
    return fmad(doublings, LN2_HIGH, excess + fmad(s, sum - excess, doublings * LN2_LOW));
}

/* For a finite x of 0 or more. */
INLINE double precise_cbrt(double x) {
    const double guess = precise_exp(precise_log(maxd(x, 1e-300)) / 3);
    return x > 1e-300 ? guess + (x / (guess * guess) - guess) / 3 : 0;
}
