/* vec3d_dot and vec3d_step without fused operations, which the host's portable build would have to
 * call. They are for hot loops, and round differently. */
#pragma once
#include "math/precise.h"

INLINE double unfused_dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Vec3d unfused_step(Vec3d from, Vec3d along, double amount) {
    return vec3d_add(from, vec3d_scale(along, amount));
}
