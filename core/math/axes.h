/* A frame of three unit vectors at right angles. Valid as C and as CUDA. */
#pragma once
#include "math/precise.h"

typedef struct {
    Vec3 x, y, z;
} Axes;

/* A vector's parts along them, and the vector that has such parts. */
INLINE Vec3 axes_into(const Axes *axes, Vec3 v) {
    return vec3(vec3_dot(axes->x, v), vec3_dot(axes->y, v), vec3_dot(axes->z, v));
}

INLINE Vec3 axes_out_of(const Axes *axes, Vec3 parts) {
    return vec3_step(vec3_step(vec3_scale(axes->x, parts.x), axes->y, parts.y), axes->z, parts.z);
}

/* Axes that are given in the parts of `outer`, in the frame that `outer` is given in. */
INLINE Axes axes_within(const Axes *outer, Axes inner) {
    const Axes axes = {axes_out_of(outer, inner.x), axes_out_of(outer, inner.y),
                       axes_out_of(outer, inner.z)};
    return axes;
}

/* Anticlockwise about z. */
INLINE Axes axes_turned(float angle) {
    const float cosine = math_cos(angle);
    const float sine = math_sin(angle);
    const Axes axes = {{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}};
    return axes;
}

/* With that unit z, and y as near to `up` as it can be. */
INLINE Axes axes_facing(Vec3 z, Vec3 up) {
    const Vec3 side = vec3_cross(up, z);
    const Vec3 other = vec3_cross(fabsf(z.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0), z);
    const Vec3 x = vec3_unit(vec3_dot(side, side) > 1e-8f ? side : other);
    const Axes axes = {x, vec3_cross(z, x), z};
    return axes;
}

/* One basis in the parts of another. */
INLINE Axes axes_seen_from(const Basis *from, const Basis *basis) {
    const Axes axes = {vec3d_narrowed(basis_into(from, basis->x)),
                       vec3d_narrowed(basis_into(from, basis->y)),
                       vec3d_narrowed(basis_into(from, basis->z))};
    return axes;
}
