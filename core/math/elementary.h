/* Exponentials, logarithms and trigonometry from + - * /, sqrtf and fmaf alone, so that their bits
 * depend on neither the C library nor the GPU. Each reduces its argument and sums a Taylor series;
 * elementary_test.c holds the error bounds. */
#pragma once
#include "math/scalar.h"

#define MATH_LN2 0.693147180559945309f
#define MATH_LOG2E 1.44269504088896341f

INLINE float math_rsqrt(float x) {
    return 1 / sqrtf(x);
}

/* e^r × 2^n, for |r| <= ln(2)/2 and a whole n from -127, which gives 0, to 127. */
INLINE float exp_scaled(float r, float n) {
    float sum = fmaf(r, 1.0f / 5040, 1.0f / 720);
    sum = fmaf(r, sum, 1.0f / 120);
    sum = fmaf(r, sum, 1.0f / 24);
    sum = fmaf(r, sum, 1.0f / 6);
    sum = fmaf(r, sum, 0.5f);
    sum = fmaf(r, sum, 1);
    sum = fmaf(r, sum, 1);
    return sum * float_from_bits((uint32_t)((int32_t)n + 127) << 23);
}

/* Results too small for a normal float are 0, and large ones stop short of infinity. */
INLINE float math_exp2(float x) {
    x = clampf(x, -127, 127.49f);
    const float n = floorf(x + 0.5f);
    return exp_scaled((x - n) * MATH_LN2, n);
}

INLINE float math_exp(float x) {
    const float ln2_rest = -1.90465429e-9f;
    x = clampf(x, -88, 88.3f);
    const float n = floorf(fmaf(x, MATH_LOG2E, 0.5f));
    return exp_scaled(fmaf(-n, ln2_rest, fmaf(-n, MATH_LN2, x)), n);
}

/* Anything under the least normal float, zero included, counts as that float. */
INLINE float math_log2(float x) {
    const uint32_t half_sqrt2 = 0x3f3504f3u;
    const uint32_t shifted = float_bits(maxf(x, 1.17549435e-38f)) + (0x3f800000u - half_sqrt2);
    const float exponent = (float)((int32_t)(shifted >> 23) - 127);
    const float mantissa = float_from_bits((shifted & 0x7fffffu) + half_sqrt2);
    /* ln m = 2 atanh((m - 1) / (m + 1)) */
    const float s = (mantissa - 1) / (mantissa + 1);
    const float s2 = s * s;
    const float sum = fmaf(s2, fmaf(s2, fmaf(s2, 1.0f / 9, 1.0f / 7), 0.2f), 1.0f / 3);
    return fmaf(fmaf(s * s2, sum, s), 2 * MATH_LOG2E, exponent);
}

INLINE float math_log(float x) {
    return math_log2(x) * MATH_LN2;
}

/* For x >= 0; a zero x gives zero. The relative error grows with |y log2 x|. */
INLINE float math_pow(float x, float y) {
    const float power = math_exp2(y * math_log2(x));
    return x > 0 ? power : 0;
}

/* sin(x + quarters × 90°), accurate for |x| up to 1e5. */
INLINE float sin_shifted(float x, int32_t quarters) {
    const float half_pi_rest = -4.37113883e-8f;
    x = clampf(x, -1e6f, 1e6f);
    const float n = floorf(fmaf(x, 2 / MATH_PI, 0.5f));
    const float r = fmaf(-n, half_pi_rest, fmaf(-n, MATH_PI / 2, x));
    const float r2 = r * r;
    const float odd =
        fmaf(r2, fmaf(r2, fmaf(r2, 1.0f / 362880, -1.0f / 5040), 1.0f / 120), -1.0f / 6);
    const float even = fmaf(r2, fmaf(r2, fmaf(r2, 1.0f / 40320, -1.0f / 720), 1.0f / 24), -0.5f);
    const float sine = fmaf(r * r2, odd, r);
    const float cosine = fmaf(r2, even, 1);
    const int32_t quadrant = (int32_t)n + quarters;
    const float value = quadrant & 1 ? cosine : sine;
    return quadrant & 2 ? -value : value;
}

INLINE float math_sin(float x) {
    return sin_shifted(x, 0);
}

INLINE float math_cos(float x) {
    return sin_shifted(x, 1);
}

INLINE float math_tan(float x) {
    return math_sin(x) / math_cos(x);
}

/* From -pi to pi, and 0 at the origin. */
INLINE float math_atan2(float y, float x) {
    const float small = minf(fabsf(x), fabsf(y));
    const float large = maxf(maxf(fabsf(x), fabsf(y)), 1e-37f);
    const bool past_eighth = small > (MATH_SQRT2 - 1) * large;
    const float t = (past_eighth ? small - large : small) / (past_eighth ? small + large : large);
    const float t2 = t * t;
    float sum = fmaf(t2, -1.0f / 15, 1.0f / 13);
    sum = fmaf(t2, sum, -1.0f / 11);
    sum = fmaf(t2, sum, 1.0f / 9);
    sum = fmaf(t2, sum, -1.0f / 7);
    sum = fmaf(t2, sum, 0.2f);
    sum = fmaf(t2, sum, -1.0f / 3);
    float angle = fmaf(t * t2, sum, t) + (past_eighth ? MATH_PI / 4 : 0);
    angle = fabsf(y) > fabsf(x) ? MATH_PI / 2 - angle : angle;
    angle = x < 0 ? MATH_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

INLINE float math_atan(float x) {
    return math_atan2(x, 1);
}

INLINE float math_asin(float x) {
    return math_atan2(x, sqrtf(maxf((1 - x) * (1 + x), 0)));
}

INLINE float math_acos(float x) {
    return math_atan2(sqrtf(maxf((1 - x) * (1 + x), 0)), x);
}

/* Rise over run. */
INLINE float slope_of_degrees(float degrees) {
    return math_tan(degrees * RADIANS_PER_DEGREE);
}

/* For host code, with |x| of a few turns at most. */
INLINE double math_cos_double(double x) {
    const double turn = 6.28318530717958647693;
    const double r = x - turn * floor(x / turn + 0.5);
    double sum = 1;
    for (int k = 32; k > 0; k -= 2) {
        sum = 1 - sum * r * r / (k * (k - 1));
    }
    return sum;
}
