/* Where world space lies in the volume's axes. Valid as C and as CUDA. */
#pragma once
#include "math/axes.h"

typedef struct {
    Vec3d origin_m;
    Basis basis;
    Axes axes; /* the same in floats, for directions */
} Siting;

INLINE Vec3 siting_to_volume(const Siting *siting, Vec3 world_m) {
    return vec3d_narrowed(
        vec3d_add(siting->origin_m, basis_out_of(&siting->basis, vec3_widened(world_m))));
}

/* Only as exact as the light of a place needs. */
INLINE Vec3 siting_to_world(const Siting *siting, Vec3 at_m) {
    return axes_into(&siting->axes, vec3_sub(at_m, vec3d_narrowed(siting->origin_m)));
}
