/* Rotations as unit quaternions. q and -q are the same rotation. Angles are in radians, and
 * anticlockwise as seen from the tip of the axis. */
#pragma once
#include "math/vector.h"

typedef struct {
    float w;
    Vec3 v;
} Quat;

INLINE Quat quat(float w, Vec3 v) {
    const Quat q = {w, v};
    return q;
}

/* The axis is of unit length. */
INLINE Quat quat_about(Vec3 axis, float angle) {
    return quat(math_cos(0.5f * angle), vec3_scale(axis, math_sin(0.5f * angle)));
}

/* First `b`, and then `a`. */
INLINE Quat quat_mul(Quat a, Quat b) {
    return quat(a.w * b.w - vec3_dot(a.v, b.v),
                vec3_step(vec3_step(vec3_cross(a.v, b.v), a.v, b.w), b.v, a.w));
}

INLINE Quat quat_inverse(Quat q) {
    return quat(q.w, vec3_scale(q.v, -1));
}

INLINE float quat_dot(Quat a, Quat b) {
    return a.w * b.w + vec3_dot(a.v, b.v);
}

/* Of any quaternion but zero. */
INLINE Quat quat_unit(Quat q) {
    const float scale = 1 / sqrtf(quat_dot(q, q));
    return quat(q.w * scale, vec3_scale(q.v, scale));
}

INLINE Vec3 quat_rotate(Quat q, Vec3 v) {
    const Vec3 twice = vec3_scale(vec3_cross(q.v, v), 2);
    return vec3_add(vec3_step(v, twice, q.w), vec3_cross(q.v, twice));
}

/* The shortest turn from one to the other, as its axis times its angle. */
INLINE Vec3 quat_turn_between(Quat from, Quat to) {
    const Quat turn = quat_mul(to, quat_inverse(from));
    const float angle = 2 * math_atan2(vec3_length(turn.v), fabsf(turn.w));
    return vec3_scale(vec3_unit(turn.v), turn.w < 0 ? -angle : angle);
}

/* `q` after such a turn. */
INLINE Quat quat_turned(Quat q, Vec3 turn) {
    return quat_mul(quat_about(vec3_unit(turn), vec3_length(turn)), q);
}

/* At a steady rate, by the shorter way round. */
INLINE Quat quat_slerp(Quat from, Quat to, float t) {
    return quat_turned(from, vec3_scale(quat_turn_between(from, to), t));
}
