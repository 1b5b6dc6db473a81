/* Reads the field anywhere in space. What is stored is U = (c²/2) ψ, in m²/s², which is positive
 * near mass: gravity is ∇U. Valid as C and as CUDA. */
#pragma once
#include "math/precise.h"
#include "volume/voxels.h"

typedef struct {
    Voxels voxels;
    double psi_per_potential; /* 2/c² */
    /* Of the grid's mass alone. */
    double gm_m3_s2;
    Vec3d center_m;
} PsiView;

/* U, with any bubble's body. */
INLINE double psi_potential(const PsiView *view, Vec3d at_m) {
    return view->gm_m3_s2 /
           maxd(vec3d_length(vec3d_sub(at_m, view->center_m)), 1e-3); /* PLACEHOLDER */
}

/* ∇U, in m/s². It is continuous, and keeps energy well enough for long orbits. */
INLINE Vec3d psi_gravity(const PsiView *view, Vec3d at_m) {
    const Vec3d toward = vec3d_sub(view->center_m, at_m);
    const double r = maxd(vec3d_length(toward), 1e-3);
    return vec3d_scale(toward, view->gm_m3_s2 / (r * r * r)); /* PLACEHOLDER */
}

/* ∇ψ, for each metre, in floats and quickly, for rays. */
INLINE Vec3 psi_slope(const PsiView *view, Vec3 at_m) {
    return vec3d_narrowed(
        vec3d_scale(psi_gravity(view, vec3_widened(at_m)), view->psi_per_potential));
}
