/* Doubles, for places on a planet and for heights that must hold a millimetre beside kilometres.
 * As in scalar.h, each gives the same bits on every target and must not be given NaN. */
#pragma once
#include "math/vector.h"

#define PRECISE_PI 3.14159265358979323846
#define PRECISE_DEGREE (PRECISE_PI / 180)

/* a × b + c, rounded once. CUDA's own fma takes no whole numbers. */
INLINE double fmad(double a, double b, double c) {
    return fma(a, b, c);
}

INLINE double mind(double a, double b) {
    return a < b ? a : b;
}

INLINE double maxd(double a, double b) {
    return a > b ? a : b;
}

INLINE double clampd(double value, double low, double high) {
    return mind(maxd(value, low), high);
}

INLINE double saturated(double value) {
    return clampd(value, 0, 1);
}

INLINE double mixd(double from, double to, double t) {
    return fmad(t, to - from, from);
}

/* From 0 at t = 0 to 1 at t = 1, level at both. */
INLINE double eased(double t) {
    t = saturated(t);
    return t * t * fmad(-2, t, 3);
}

INLINE double smoothstepd(double from, double to, double value) {
    return eased((value - from) * (1 / (to - from)));
}

/* As in smooth.h. */
INLINE double smooth_mind(double a, double b, double width) {
    const double overlap = maxd(width - fabs(a - b), 0);
    return mind(a, b) - overlap * overlap / maxd(4 * width, 1e-30);
}

INLINE double smooth_maxd(double a, double b, double width) {
    return -smooth_mind(-a, -b, width);
}

/* For |x| up to 1e6. */
INLINE double precise_sin(double x) {
    const double half_turns = floor(fmad(x, 1 / PRECISE_PI, 0.5));
    const double r = fmad(-half_turns, 1.2246467991473532e-16, fmad(-half_turns, PRECISE_PI, x));
    double sum = 1;
    UNROLL
    for (int k = 21; k > 1; k -= 2) {
        sum = fmad(r * r * (-1.0 / (k * (k - 1))), sum, 1);
    }
    return r * sum * fmad(-2, fmad(-2, floor(0.5 * half_turns), half_turns), 1);
}

INLINE double precise_cos(double x) {
    return precise_sin(x + 0.5 * PRECISE_PI);
}

/* The float's angle, plus the tangent of what it missed by. */
INLINE double precise_atan2(double y, double x) {
    const double scale = 1 / maxd(maxd(fabs(x), fabs(y)), 1e-300);
    const double angle = (double)math_atan2((float)(y * scale), (float)(x * scale));
    const double sine = precise_sin(angle);
    const double cosine = precise_cos(angle);
    return angle + (y * cosine - x * sine) / maxd(x * cosine + y * sine, 1e-300);
}

typedef struct {
    double x, y, z;
} Vec3d;

INLINE Vec3d vec3d(double x, double y, double z) {
    const Vec3d v = {x, y, z};
    return v;
}

INLINE Vec3d vec3_widened(Vec3 v) {
    return vec3d((double)v.x, (double)v.y, (double)v.z);
}

INLINE Vec3 vec3d_narrowed(Vec3d v) {
    return vec3((float)v.x, (float)v.y, (float)v.z);
}

INLINE Vec3d vec3d_add(Vec3d a, Vec3d b) {
    return vec3d(a.x + b.x, a.y + b.y, a.z + b.z);
}

INLINE Vec3d vec3d_sub(Vec3d a, Vec3d b) {
    return vec3d(a.x - b.x, a.y - b.y, a.z - b.z);
}

INLINE Vec3d vec3d_scale(Vec3d v, double factor) {
    return vec3d(v.x * factor, v.y * factor, v.z * factor);
}

/* from + along × t */
INLINE Vec3d vec3d_step(Vec3d from, Vec3d along, double t) {
    return vec3d(fmad(along.x, t, from.x), fmad(along.y, t, from.y), fmad(along.z, t, from.z));
}

INLINE double vec3d_dot(Vec3d a, Vec3d b) {
    return fmad(a.z, b.z, fmad(a.y, b.y, a.x * b.x));
}

INLINE Vec3d vec3d_cross(Vec3d a, Vec3d b) {
    return vec3d(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

INLINE double vec3d_length(Vec3d v) {
    return sqrt(vec3d_dot(v, v));
}

/* The zero vector stays zero. */
INLINE Vec3d vec3d_unit(Vec3d v) {
    return vec3d_scale(v, 1 / maxd(vec3d_length(v), 1e-150));
}

/* Between two points of a unit sphere. Unlike 2 - 2 cos, it keeps its precision when small. */
INLINE double vec3d_chord2(Vec3d a, Vec3d b) {
    const Vec3d apart = vec3d_sub(a, b);
    return vec3d_dot(apart, apart);
}

/* Three vectors at right angles. */
typedef struct {
    Vec3d x, y, z;
} Basis;

INLINE Basis basis_unturned(void) {
    const Basis basis = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return basis;
}

/* A vector's parts along them, and the vector that has such parts. */
INLINE Vec3d basis_into(const Basis *basis, Vec3d v) {
    return vec3d(vec3d_dot(basis->x, v), vec3d_dot(basis->y, v), vec3d_dot(basis->z, v));
}

INLINE Vec3d basis_out_of(const Basis *basis, Vec3d parts) {
    return vec3d_step(vec3d_step(vec3d_scale(basis->x, parts.x), basis->y, parts.y), basis->z,
                      parts.z);
}
