/* Reads the field anywhere in space. What is given is U = (c²/2) ψ, in m²/s², which is positive
 * near mass: gravity is ∇U. Valid as C and as CUDA. The readers follow pointers into the device's
 * memory, so they are for kernels. */
#pragma once
#include "volume/field/nest.h"
#include "volume/voxels.h"

typedef struct {
    Voxels voxels;
    double psi_per_potential; /* 2/c² */
    /* Of the grid's mass alone. Where its signs mostly cancel, the centre is the grid's. */
    double gm_m3_s2;
    Vec3d center_m;

    /* The rest is for the readers. Shells hold what the far field's monopole leaves out. */
    const float *nodes, *shells;
    Nest nests[1 + SHELLS];
    FarField far;
    double cells_per_m, potential_unit;
    double body_radius_m, body_gm_m3_s2;
    float slope_cells_per_m, slope_unit, body_per_m, body_slope;
} PsiView;

/* Beyond this many cells, squares of distances would leave the range of floats. */
#define PSI_FARTHEST 1e18f

/* The first nest that reaches so far, or one past the last. */
INLINE int psi_nest(const PsiView *view, float reach) {
    int nest = 0;
    UNROLL
    for (int k = 0; k <= SHELLS; k++) {
        nest += reach >= view->nests[k].end;
    }
    return nest;
}

INLINE const float *psi_nest_values(const PsiView *view, int nest) {
    return nest == 0 ? view->nodes : view->shells + (nest - 1) * SHELL_NODES;
}

INLINE PsiReading psi_reading_add(PsiReading a, PsiReading b) {
    const PsiReading sum = {a.potential + b.potential, vec3d_add(a.gradient, b.gradient)};
    return sum;
}

/* Where two nests meet their potentials are mixed, so that gravity stays a gradient. */
INLINE PsiReading psi_read_grid(const PsiView *view, Vec3d at) {
    const float reach = nest_reach(vec3d_narrowed(at));
    const int first = psi_nest(view, reach);
    const bool is_mixed = first <= SHELLS && reach > view->nests[first].whole;
    PsiReading reading = {0, {0, 0, 0}};
    for (int nest = first + is_mixed; nest >= first; nest--) {
        const PsiReading outer = reading;
        const PsiReading none = {0, {0, 0, 0}};
        reading = nest > 0 ? far_read(&view->far, at, nest > SHELLS) : none;
        if (nest <= SHELLS) {
            reading = psi_reading_add(
                reading, nest_read(&view->nests[nest], psi_nest_values(view, nest), at));
        }
        if (is_mixed && nest == first) {
            const PsiReading share = nest_share(&view->nests[nest], at);
            const double gap = reading.potential - outer.potential;
            const Vec3d mixed = vec3d_step(
                outer.gradient, vec3d_sub(reading.gradient, outer.gradient), share.potential);
            reading.potential = outer.potential + share.potential * gap;
            reading.gradient = vec3d_step(mixed, share.gradient, gap);
        }
    }
    return reading;
}

INLINE PsiReading psi_read_body(const PsiView *view, Vec3d at_m) {
    const double radius_m = view->body_radius_m;
    const Vec3d out = vec3d(at_m.x, at_m.y, at_m.z + radius_m);
    const double r2 = vec3d_dot(out, out);
    const double inverse = 1 / maxd(sqrt(r2), radius_m);
    const double outside = view->body_gm_m3_s2 * inverse;
    const PsiReading reading = {outside * maxd(1.5 - 0.5 * r2 * inverse * inverse, 1),
                                vec3d_scale(out, -outside * inverse * inverse)};
    return reading;
}

/* Both U and ∇U, for the price of one. */
INLINE PsiReading psi_read(const PsiView *view, Vec3d at_m) {
    const double most = (double)PSI_FARTHEST;
    const Vec3d at =
        vec3d_scale(vec3d_sub(at_m, vec3_widened(view->voxels.center_m)), view->cells_per_m);
    PsiReading reading =
        psi_read_grid(view, vec3d(clampd(at.x, -most, most), clampd(at.y, -most, most),
                                  clampd(at.z, -most, most)));
    reading.potential *= view->potential_unit;
    reading.gradient = vec3d_scale(reading.gradient, view->potential_unit * view->cells_per_m);
    return view->body_radius_m > 0 ? psi_reading_add(reading, psi_read_body(view, at_m)) : reading;
}

/* U, with any bubble's body. */
INLINE double psi_potential(const PsiView *view, Vec3d at_m) {
    return psi_read(view, at_m).potential;
}

/* ∇U, in m/s². It is continuous, and exactly the gradient of U, so long orbits keep their energy.
 */
INLINE Vec3d psi_gravity(const PsiView *view, Vec3d at_m) {
    return psi_read(view, at_m).gradient;
}

INLINE Vec3 psi_bounded(Vec3 v) {
    return vec3(clampf(v.x, -PSI_FARTHEST, PSI_FARTHEST), clampf(v.y, -PSI_FARTHEST, PSI_FARTHEST),
                clampf(v.z, -PSI_FARTHEST, PSI_FARTHEST));
}

/* ∇ψ, for each metre, in floats and quickly, for rays. It is continuous. */
INLINE Vec3 psi_slope(const PsiView *view, Vec3 at_m) {
    const Vec3 at =
        psi_bounded(vec3_scale(vec3_sub(at_m, view->voxels.center_m), view->slope_cells_per_m));
    const float reach = nest_reach(at);
    Vec3 sum = vec3_all(0);
    float left = 1; /* the share that no nest has given yet */
    float outside = 1;
    for (int k = psi_nest(view, reach); k <= SHELLS && left > 0; k++) {
        const Nest *nest = &view->nests[k];
        const float share = reach > nest->whole ? smoothstep(nest->end, nest->whole, reach) : left;
        sum = brisk_step(sum, nest_gradient(nest, psi_nest_values(view, k), at), share);
        left -= share;
        outside = k == 0 ? left : outside;
    }
    if (outside > 0) {
        sum = brisk_step(sum, far_gradient(&view->far, at, left), outside);
    }
    sum = vec3_scale(sum, view->slope_unit);
    if (view->body_per_m > 0) {
        const Vec3 out = brisk_step(vec3(0, 0, 1), at_m, view->body_per_m);
        const float inverse = brisk_inverse(maxf(brisk_length(out), 1));
        sum = brisk_step(sum, out, -view->body_slope * inverse * inverse * inverse);
    }
    return psi_bounded(sum);
}
