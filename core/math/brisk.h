/* Roots, inverses and fused vector sums for inner loops. Valid as C and as CUDA.
 *
 * A GPU's sqrtf and division branch aside for zeros, denormals and infinities. These keep their
 * arguments clear of those, and so need only the correctly rounded steps of the usual way. */
#pragma once
#include "math/vector.h"

#define BRISK_LEAST 1e-30f
#define BRISK_MOST 1e38f
#define BRISK_MOST_DIVISOR 1e37f

/* sqrtf(x), for x clamped from BRISK_LEAST to BRISK_MOST. */
INLINE float brisk_root(float x) {
    x = clampf(x, BRISK_LEAST, BRISK_MOST);
#if defined(__CUDA_ARCH__)
    float guess;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
    const float root = x * guess;
    return fmaf(fmaf(-root, root, x), 0.5f * guess, root);
#else
    return sqrtf(x);
#endif
}

/* sqrtf(x) for x up to BRISK_MOST, but 0 under BRISK_LEAST. */
INLINE float brisk_root_or_zero(float x) {
    const float root = brisk_root(x);
    return x < BRISK_LEAST ? 0 : root;
}

/* 1 / x, for x clamped from BRISK_LEAST to BRISK_MOST_DIVISOR. */
INLINE float brisk_inverse(float x) {
    x = clampf(x, BRISK_LEAST, BRISK_MOST_DIVISOR);
#if defined(__CUDA_ARCH__)
    float guess;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
    return fmaf(guess, fmaf(-x, guess, 1), guess);
#else
    return 1 / x;
#endif
}

/* As minf and maxf, in one of a GPU's instructions where those take two. Between two zeros it may
 * choose the other, so these are for where no zero is negative or its sign is soon lost. */
INLINE float brisk_min(float a, float b) {
#if defined(__CUDA_ARCH__)
    return fminf(a, b);
#else
    return minf(a, b);
#endif
}

INLINE float brisk_max(float a, float b) {
#if defined(__CUDA_ARCH__)
    return fmaxf(a, b);
#else
    return maxf(a, b);
#endif
}

/* from + along × t */
INLINE Vec3 brisk_step(Vec3 from, Vec3 along, float t) {
    return vec3(fmaf(along.x, t, from.x), fmaf(along.y, t, from.y), fmaf(along.z, t, from.z));
}

INLINE float brisk_dot(Vec3 a, Vec3 b) {
    return fmaf(a.z, b.z, fmaf(a.y, b.y, a.x * b.x));
}

/* Never quite 0. */
INLINE float brisk_length(Vec3 v) {
    return brisk_root(brisk_dot(v, v));
}

/* The zero vector stays zero. */
INLINE Vec3 brisk_unit(Vec3 v) {
    return vec3_scale(v, brisk_inverse(brisk_length(v)));
}
