/* Points whose coordinates are whole numbers up to 2^40. Products of their differences are taken in
 * 128 bits and rounded once, so a sliver has a true normal, and no two signs contradict each other.
 */
#pragma once
#include "math/precise.h"

enum { LATTICE_BITS = 40 };
#define LATTICE_FARTHEST 1e100

/* The power of two that brings all within `reach` onto the lattice. */
static inline double lattice_scale(double reach) {
    int exponent;
    frexp(clampd(reach, 1 / LATTICE_FARTHEST, LATTICE_FARTHEST), &exponent);
    return ldexp(1, LATTICE_BITS - exponent);
}

static inline double lattice_whole(double value) {
    const double most = (double)((int64_t)1 << LATTICE_BITS);
    return floor(clampd(value, -most, most) + 0.5);
}

static inline Vec3d lattice_point(Vec3d at, double scale) {
    return vec3d(lattice_whole(at.x * scale), lattice_whole(at.y * scale),
                 lattice_whole(at.z * scale));
}

/* ad - bc */
static inline __int128 lattice_minor(double a, double b, double c, double d) {
    return (__int128)(int64_t)a * (int64_t)d - (__int128)(int64_t)b * (int64_t)c;
}

static inline Vec3d lattice_cross(Vec3d a, Vec3d b) {
    return vec3d((double)lattice_minor(a.y, a.z, b.y, b.z),
                 (double)lattice_minor(a.z, a.x, b.z, b.x),
                 (double)lattice_minor(a.x, a.y, b.x, b.y));
}

/* (a × b) · c */
static inline double lattice_triple(Vec3d a, Vec3d b, Vec3d c) {
    return (double)(lattice_minor(a.y, a.z, b.y, b.z) * (int64_t)c.x +
                    lattice_minor(a.z, a.x, b.z, b.x) * (int64_t)c.y +
                    lattice_minor(a.x, a.y, b.x, b.y) * (int64_t)c.z);
}

/* Twice the triangle's area, along its normal. */
static inline Vec3d lattice_normal(Vec3d a, Vec3d b, Vec3d c) {
    return lattice_cross(vec3d_sub(b, a), vec3d_sub(c, a));
}

/* Six times the volume between the triangle and the point, which is positive above it. */
static inline double lattice_volume(Vec3d a, Vec3d b, Vec3d c, Vec3d point) {
    return lattice_triple(vec3d_sub(b, a), vec3d_sub(c, a), vec3d_sub(point, a));
}
