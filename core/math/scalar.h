/* Scalar operations that give the same bits on every target. Like all of core/math, this is valid
 * as C and as CUDA, has no branch that stops a loop from vectorising, and must not be given NaN. */
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#if defined(__CUDACC__)
#define INLINE static __host__ __device__ __forceinline__
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define ZEROED                                                                                     \
    {}
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")
#define ROLLED
#define ZEROED                                                                                     \
    { 0 }
#endif

#define MATH_PI 3.14159265358979324f
#define MATH_SQRT2 1.41421356237309505f
#define RADIANS_PER_DEGREE (MATH_PI / 180)

typedef union {
    float value;
    uint32_t bits;
} FloatBits;

INLINE uint32_t float_bits(float value) {
    FloatBits both;
    both.value = value;
    return both.bits;
}

INLINE float float_from_bits(uint32_t bits) {
    FloatBits both;
    both.bits = bits;
    return both.value;
}

/* An integer that sorts as the float does, with -0 and 0 alike. */
INLINE uint32_t float_rank(float value) {
    const uint32_t bits = float_bits(value + 0.0f);
    return bits ^ (-(bits >> 31) | 0x80000000u);
}

INLINE float float_from_rank(uint32_t rank) {
    return float_from_bits(rank >> 31 ? rank & 0x7fffffffu : ~rank);
}

/* Compare and select: fminf and fmaxf treat the two zeros differently from target to target. */
INLINE float minf(float a, float b) {
    return a < b ? a : b;
}

INLINE float maxf(float a, float b) {
    return a > b ? a : b;
}

INLINE float clampf(float value, float low, float high) {
    return minf(maxf(value, low), high);
}

INLINE float saturate(float value) {
    return clampf(value, 0, 1);
}

INLINE int mini(int a, int b) {
    return a < b ? a : b;
}

INLINE int maxi(int a, int b) {
    return a > b ? a : b;
}

INLINE int clampi(int value, int low, int high) {
    return mini(maxi(value, low), high);
}

/* Exactly `from` at t = 0, and wherever the two are equal. */
INLINE float mix(float from, float to, float t) {
    return fmaf(t, to - from, from);
}

/* 0 at `from` and 1 at `to`, which must differ but may be in either order. */
INLINE float smoothstep(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * fmaf(-2, t, 3);
}

/* For a value that decays towards zero, which would otherwise end in slow denormals. */
INLINE float flush_tiny(float value) {
    return fabsf(value) > 1e-20f ? value : 0;
}

INLINE float length2(float x, float y) {
    return sqrtf(fmaf(x, x, y * y));
}

/* The targets disagree on conversions that overflow, so this clamps first. */
INLINE int32_t floor_to_int(float value) {
    return (int32_t)floorf(clampf(value, -2e9f, 2e9f));
}
