/* The path of light through the field, leg by leg. With n = e^ψ and the unit tangent t,
 * d/ds(n t) = ∇n is dt/ds = ∇ψ - (t·∇ψ) t. Valid as C and as CUDA. */
#pragma once
#include "math/brisk.h"
#include "volume/field/psi_view.h"

#define RAY_ENDLESS_M 1e15f

/* The most that a leg turns, in radians. */
#define LEG_TURN 0.25f

/* Outside matter the field is harmonic, so it changes over no less than the distance to matter. A
 * leg is that share of it, and so many cells more. */
#define LEG_IN_GAPS 0.5f
#define LEG_IN_CELLS 3.0f

/* A leg's samples miss only a small part of the turn by a lump as long as itself, so that may be so
 * many tolerances. */
#define LUMP_TURN 16.0f

/* So many times round are for ever. */
#define PATH_MOST_TURN (8 * MATH_PI)
enum { PATH_MOST_LEGS = 600 };

/* What a path needs to know of the field as a whole. */
typedef struct {
    Vec3 center_m; /* of the mass */
    float mass_m;  /* the radius about that which holds it */
    float
        scenery_m; /* and that within which a point mass's law will not do for the rest of a ray */
    float psi_m;   /* ψ times the distance, from afar */
    float tolerance; /* the error in a direction that does not matter, in radians */
    float haste;     /* 1, or more for longer legs */
    float core_m;    /* the grid's mass would not fit in a ball of less than this radius */
    float lump_m;    /* no mass that is less across turns light enough to shorten a leg for */
    float most_psi;  /* ψ is nowhere greater, and no ray is turned by much more */
    bool is_curved;  /* by more than the tolerance */
} Optics;

/* The cubic from + along s + bend s² + twist s³. */
typedef struct {
    Vec3 from_m, along, bend, twist;
    float length_m;
} Leg;

typedef struct {
    Leg leg;
    Vec3 slope; /* ∇ψ where the leg begins */
    Vec3 turn;  /* of the tangent over the leg, but for the part that the slope at its end gives */
    float turned;
    int legs;
    bool is_last; /* the leg is straight and endless */
} Path;

/* From that point to the furthest corner. */
INLINE float cuboid_reach_m(Cuboid box, Vec3 from_m) {
    const Vec3 above = vec3_sub(box.high, from_m);
    const Vec3 below = vec3_sub(from_m, box.low);
    return vec3_length(
        vec3(maxf(above.x, below.x), maxf(above.y, below.y), maxf(above.z, below.z)));
}

/* A ball of the densest matter turns the light that grazes it by twice its ψ, which goes as the
 * square of its size. */
INLINE Optics optics_hastened(Optics optics, float haste, float tolerance) {
    optics.haste = haste;
    optics.tolerance = tolerance;
    optics.lump_m =
        optics.core_m * minf(sqrtf(3 * LUMP_TURN * tolerance / maxf(optics.most_psi, 1e-30f)), 1);
    return optics;
}

/* The boxes hold all matter, and all that a ray might meet. */
INLINE Optics optics_of(const PsiView *view, Cuboid matter, Cuboid scenery, float core_m,
                        float tolerance) {
    const float body_m = (float)view->body_radius_m;
    const bool is_nonlinear = view->far.knee > 0;
    Optics optics = ZEROED;
    optics.center_m = body_m > 0 ? vec3(0, 0, -body_m) : vec3d_narrowed(view->center_m);
    optics.scenery_m = is_nonlinear ? RAY_ENDLESS_M : cuboid_reach_m(scenery, optics.center_m);
    optics.mass_m = maxf(minf(cuboid_reach_m(voxels_bounds(view->voxels), optics.center_m),
                              cuboid_reach_m(matter, optics.center_m)),
                         body_m);
    optics.core_m = core_m;
    optics.psi_m =
        (float)mind((view->gm_m3_s2 + view->body_gm_m3_s2) * view->psi_per_potential, 1e18);
    const double most = 1.5 * (fabs(view->gm_m3_s2) / (double)core_m +
                               (body_m > 0 ? view->body_gm_m3_s2 / view->body_radius_m : 0)) +
                        (double)view->far.knee * view->potential_unit;
    optics.most_psi = (float)mind(most * view->psi_per_potential, 1e9);
    optics.is_curved = 2 * optics.most_psi > tolerance;
    return optics_hastened(optics, 1, tolerance);
}

INLINE Vec3 leg_place(const Leg *leg, float s) {
    return brisk_step(leg->from_m, brisk_step(leg->along, brisk_step(leg->bend, leg->twist, s), s),
                      s);
}

/* Of nearly unit length. */
INLINE Vec3 leg_tangent(const Leg *leg, float s) {
    return brisk_step(leg->along, brisk_step(leg->bend, leg->twist, 1.5f * s), 2 * s);
}

INLINE Vec3 part_across(Vec3 v, Vec3 tangent) {
    return brisk_step(v, tangent, -brisk_dot(v, tangent));
}

/* With a leg of no length as yet. */
INLINE Path path_from(Vec3 from_m, Vec3 direction) {
    Path path = ZEROED;
    path.leg.from_m = from_m;
    path.leg.along = direction;
    return path;
}

/* How far a point mass turns a ray from here on, to first order: ψ tan(θ/2) towards itself, where θ
 * is the ray's angle from straight away. */
INLINE Vec3 turn_to_come(Vec3 slope, Vec3 tangent, float radius_m) {
    const float per_pull = brisk_inverse(brisk_length(slope));
    return vec3_scale(part_across(slope, tangent),
                      radius_m *
                          brisk_inverse(maxf(1 - brisk_dot(slope, tangent) * per_pull, 1e-3f)));
}

/* Whether that will do for the rest of the way. It errs by the share that ψ is of 1, and by that of
 * the slope which is not a point mass's; and it moves what the ray has yet to pass. */
INLINE bool path_is_free(const Path *path, const Optics *optics, Vec3 out_m, Vec3 to_come) {
    const float radius_m = brisk_length(out_m);
    const float per_m = brisk_inverse(radius_m);
    const float pull = brisk_length(path->slope);
    const Vec3 rest =
        brisk_step(path->slope, vec3_scale(out_m, per_m), optics->psi_m * per_m * per_m);
    const float error =
        radius_m < optics->scenery_m
            ? 1
            : minf(fmaf(brisk_length(rest), brisk_inverse(pull), radius_m * pull), 1);
    return radius_m > optics->mass_m && brisk_dot(out_m, path->leg.along) > 0 &&
           error * brisk_length(to_come) < optics->tolerance;
}

/* Moves to the end of the leg, where the next will begin. */
INLINE void path_advance(Path *path, const PsiView *view, const Optics *optics) {
    Leg *leg = &path->leg;
    if (!optics->is_curved) {
        return;
    }
    const Vec3 guess = brisk_unit(leg_tangent(leg, leg->length_m));
    leg->from_m = leg_place(leg, leg->length_m);
    path->slope = psi_slope(view, leg->from_m);
    const Vec3 turn =
        brisk_step(path->turn, part_across(path->slope, guess), leg->length_m * (1.0f / 6));
    leg->along = brisk_unit(vec3_add(leg->along, turn));
    path->turned += brisk_length(turn);
}

/* Lays the next leg, by Nyström's method of the fourth order. No mass is nearer than `gap_m`. */
INLINE void path_lay(Path *path, const PsiView *view, const Optics *optics, float gap_m) {
    Leg *leg = &path->leg;
    const Vec3 out_m = vec3_sub(leg->from_m, optics->center_m);
    const Vec3 to_come = turn_to_come(path->slope, leg->along, brisk_length(out_m));
    path->legs++;
    path->is_last = !optics->is_curved || path_is_free(path, optics, out_m, to_come);
    if (path->is_last) {
        leg->along = optics->is_curved ? brisk_unit(vec3_add(leg->along, to_come)) : leg->along;
        leg->bend = leg->twist = vec3_all(0);
        leg->length_m = RAY_ENDLESS_M;
        return;
    }
    /* Away from the mass the field only grows smoother. */
    const float radius_m = brisk_length(out_m);
    const float away = saturate(2 * brisk_dot(out_m, leg->along) * brisk_inverse(radius_m));
    const float length_m = minf(
        LEG_IN_GAPS * (1 + optics->haste * away) * minf(gap_m, maxf(radius_m, optics->mass_m)) +
            maxf(LEG_IN_CELLS * optics->haste * view->voxels.cell_m, optics->lump_m),
        LEG_TURN * brisk_inverse(brisk_length(path->slope)));
    const float half_m = 0.5f * length_m;
    const Vec3 first = part_across(path->slope, leg->along);
    const Vec3 slope = psi_slope(
        view, brisk_step(leg->from_m, brisk_step(leg->along, first, 0.5f * half_m), half_m));
    const Vec3 second = part_across(slope, brisk_step(leg->along, first, half_m));
    const Vec3 middle =
        vec3_mix(second, part_across(slope, brisk_step(leg->along, second, half_m)), 0.5f);
    leg->bend = vec3_scale(first, 0.5f);
    leg->twist = vec3_scale(vec3_sub(middle, first), brisk_inverse(3 * length_m));
    leg->length_m = length_m;
    path->turn = vec3_scale(brisk_step(first, middle, 4), length_m * (1.0f / 6));
}

/* It goes round and round. */
INLINE bool path_is_trapped(const Path *path) {
    return !path->is_last && (path->turned > PATH_MOST_TURN || path->legs >= PATH_MOST_LEGS);
}

/* The way to set out so as to leave along `toward`, if the field were that of a point mass: the
 * root u = tan(δ/2) of δ = ψ cot((β + δ)/2), where β is the angle from the mass to `toward`. */
INLINE Vec3 path_aim(const Optics *optics, Vec3 from_m, Vec3 slope, Vec3 toward) {
    const float pull = maxf(vec3_length(slope), 1e-30f);
    const float psi = maxf(pull * vec3_length(vec3_sub(from_m, optics->center_m)), 1e-15f);
    const Vec3 inward = vec3_scale(slope, 1 / pull);
    const Vec3 aside = part_across(inward, toward);
    const float half_tangent =
        vec3_length(vec3_sub(toward, inward)) / maxf(vec3_length(vec3_add(toward, inward)), 1e-6f);
    const float linear = (2 + psi) * half_tangent;
    const float u = 2 * psi / (linear + sqrtf(linear * linear + 8 * psi));
    return vec3_unit(vec3_step(vec3_scale(toward, 1 - u * u), vec3_unit(aside), -2 * u));
}
