/* The field of the whole grid's mass as one series, in the solver's units. Places are in cells from
 * the grid's middle. Valid as C and as CUDA. */
#pragma once
#include "math/brisk.h"
#include "math/precise.h"
#include "volume/field/multipole.h"

typedef struct {
    double potential;
    Vec3d gradient;
} PsiReading;

typedef struct {
    float mass;
    Vec3 center;
    float core; /* within this radius the monopole is rounded off */
    float knee; /* 2 √(mass a₀) for the nonlinear form, or 0 */
    /* All but the monopole, about the centre, in lengths of 1/per_cell. */
    Terms series;
    float per_cell;
} FarField;

/* For a sphere, g μ(g/a₀) = g_N gives g = ν g_N, where ν = (1 + √(1 + s²))/2 and s = knee/u_N. Its
 * integral is u = ν u_N - (knee/2) asinh s. Other bodies take the same function of their u_N. */
INLINE float far_gain(float knee, float newton) {
    const float s = knee / maxf(newton, 1e-15f * knee);
    return 0.5f + 0.5f * sqrtf(1 + s * s);
}

INLINE PsiReading far_boosted(float knee, PsiReading newton) {
    if (knee > 0) {
        const double s = (double)knee / maxd(newton.potential, 1e-15 * (double)knee);
        const double root = sqrt(1 + s * s);
        /* The float's logarithm, mended by what rounding took from its argument. */
        const float rounded = (float)(s + root);
        const double arc = (double)math_log(rounded) + ((s + root) / (double)rounded - 1);
        newton.potential = 0.5 * ((1 + root) * newton.potential - (double)knee * arc);
        newton.gradient = vec3d_scale(newton.gradient, 0.5 * (1 + root));
    }
    return newton;
}

/* The monopole, and if `is_whole` the rest. */
INLINE PsiReading far_read(const FarField *far, Vec3d at, bool is_whole) {
    const Vec3d x = vec3d_sub(at, vec3_widened(far->center));
    const double core = (double)far->core;
    const double r2 = vec3d_dot(x, x);
    const double inverse = 1 / maxd(sqrt(r2), core);
    const double monopole = (double)far->mass * inverse;
    PsiReading reading = {r2 < core * core ? monopole * (1.5 - 0.5 * r2 * inverse * inverse)
                                           : monopole,
                          vec3d_scale(x, -monopole * inverse * inverse)};
    if (is_whole) {
        const double unit = (double)far->per_cell;
        Vec3 gradient;
        const float rest =
            series_potential(&far->series, TOP_DEGREE, vec3d_narrowed(vec3d_scale(x, unit)),
                             (float)(inverse / unit), &gradient);
        reading.potential += unit * (double)rest;
        reading.gradient = vec3d_step(reading.gradient, vec3_widened(gradient), unit * unit);
    }
    return far_boosted(far->knee, reading);
}

/* That gradient in floats, with `share` of the dipole and quadrupole. */
INLINE Vec3 far_gradient(const FarField *far, Vec3 at, float share) {
    const Vec3 x = vec3_sub(at, far->center);
    const float r2 = brisk_dot(x, x);
    const float inverse = brisk_inverse(maxf(brisk_root(r2), far->core));
    const float monopole = far->mass * inverse;
    Vec3 gradient = vec3_scale(vec3_scale(x, inverse), -monopole * inverse);
    if (share > 0) {
        Vec3 rest;
        series_potential(&far->series, 2, vec3_scale(x, far->per_cell), inverse / far->per_cell,
                         &rest);
        gradient = vec3_step(gradient, rest, share * far->per_cell * far->per_cell);
    }
    if (far->knee > 0) {
        const float rounding = maxf(1.5f - 0.5f * r2 * inverse * inverse, 1);
        gradient = vec3_scale(gradient, far_gain(far->knee, monopole * rounding));
    }
    return gradient;
}
