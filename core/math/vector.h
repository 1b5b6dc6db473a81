/* Three-component vectors, which also serve as colours in linear light. Sums run from x to z. */
#pragma once
#include "math/elementary.h"

typedef struct {
    float x, y, z;
} Vec3;

INLINE Vec3 vec3(float x, float y, float z) {
    const Vec3 v = {x, y, z};
    return v;
}

INLINE Vec3 vec3_all(float value) {
    return vec3(value, value, value);
}

INLINE Vec3 vec3_from(const float triple[3]) {
    return vec3(triple[0], triple[1], triple[2]);
}

INLINE Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

INLINE Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

INLINE Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

INLINE Vec3 vec3_scale(Vec3 v, float factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/* from + along × t */
INLINE Vec3 vec3_step(Vec3 from, Vec3 along, float t) {
    return vec3_add(from, vec3_scale(along, t));
}

INLINE Vec3 vec3_mix(Vec3 from, Vec3 to, float t) {
    return vec3_step(from, vec3_sub(to, from), t);
}

INLINE Vec3 vec3_exp(Vec3 v) {
    return vec3(math_exp(v.x), math_exp(v.y), math_exp(v.z));
}

INLINE float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

INLINE float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

/* The zero vector stays zero. */
INLINE Vec3 vec3_unit(Vec3 v) {
    return vec3_scale(v, 1 / maxf(vec3_length(v), 1e-18f));
}

/* With x east, y north and z up; the azimuth runs clockwise from north. Both are in radians. */
INLINE Vec3 vec3_bearing(float azimuth, float elevation) {
    const float level = math_cos(elevation);
    return vec3(math_sin(azimuth) * level, math_cos(azimuth) * level, math_sin(elevation));
}

INLINE float bearing_azimuth(Vec3 toward) {
    return math_atan2(toward.x, toward.y);
}

INLINE float bearing_elevation(Vec3 toward) {
    return math_atan2(toward.z, length2(toward.x, toward.y));
}
