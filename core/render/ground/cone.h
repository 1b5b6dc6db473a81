/* Shadows of a heightfield. The light from a disc is a cone, and one march finds how far the ground
 * reaches into it. Valid as C and as CUDA. */
#pragma once
#include "render/ground/march.h"

#define MARCH_FARTHEST_SHADOW_M 6e5f

INLINE float gap_height(Gap gap, float s) {
    return gap.c + s * (gap.b + s * gap.a);
}

/* Where it dips lowest, or else its end. */
INLINE float gap_lowest(Gap gap) {
    const bool dips = (gap.a > 0) & (gap.b < 0) & (-gap.b < 2 * gap.a * gap.length);
    return dips ? -gap.b / (2 * gap.a) : gap.length;
}

/* How far a ray must be raised to pass over everything within `reach_m`. One that falls is taken as
 * level, since the planet's own shadow is known without it. */
INLINE float march_clearance_m(const Heightfield *field, Ray ray, float reach_m) {
    Chord chord = chord_of(field->radius_m, ray);
    chord.rise = maxf(chord.rise, 0);
    March march =
        march_begin(field, ray, 0, minf(chord_under(chord, field->high_m).far_m, reach_m), 0);
    march.rise = maxf(march.rise, 0);
    const float first_m = march.z;
    Gap gap = ZEROED;
    while (march_goes_on(&march)) {
        if (march_seek(field, &march, &gap, MARCH_STRIDE)) {
            march.z += maxf(-gap_height(gap, gap_lowest(gap)), 0);
        }
    }
    return march.z - first_m;
}

/* The blur, and the lift above the surface, that keep the patches around a point from shading it
 * where the smooth surface would not. */
INLINE float march_blur_m(const Heightfield *field, Lie lie) {
    return 0.25f * lie.bend_m + 0.02f * grid_cell_m(field->grid);
}

/* The light from a disc, as a cone that is `blur_m` in radius at its start. */
typedef struct {
    Ray axis;
    float blur_m, spread;
    float horizon; /* how far the ground reaches into it so far: in radii, above its axis */
} Cone;

/* `blur_m` must be positive. */
INLINE Cone cone_new(Vec3 from_m, Vec3 toward, float radius, float blur_m) {
    const Cone cone = {
        {from_m, toward}, blur_m, radius / maxf(length2(toward.x, toward.y), 0.1f), -1};
    return cone;
}

/* Where all of it has passed over the field's highest point. */
INLINE float cone_end_m(const Cone *cone, const Heightfield *field) {
    Chord lower = chord_of(field->radius_m, cone->axis);
    lower.rise -= cone->spread;
    return minf(chord_under(lower, field->high_m + cone->blur_m).far_m, MARCH_FARTHEST_SHADOW_M);
}

/* One ray runs along the cone's horizon, and is lifted onto each patch that it meets. This is what
 * it needs of the cone, from where it starts. */
typedef struct {
    float axis_m, axis_rise;
    float first_m, spread; /* the cone's radius, and its growth */
    float horizon;
} Skimming;

INLINE void skimming_lift(const Skimming *skimming, March *march) {
    march->rise = skimming->axis_rise + skimming->horizon * skimming->spread;
    march->z = skimming->axis_m + skimming->horizon * skimming->first_m;
    march->end = skimming->horizon < 1 ? march->end : 0;
}

INLINE Skimming skimming_begin(const Cone *cone, March *march) {
    const Skimming skimming = {march->z, march->rise, cone->blur_m + cone->spread * march->start_m,
                               cone->spread, cone->horizon};
    skimming_lift(&skimming, march);
    return skimming;
}

/* Starts a march along the whole of the cone. */
INLINE Skimming cone_skim(const Cone *cone, const Heightfield *field, March *march) {
    *march = march_begin(field, cone->axis, 0, cone_end_m(cone, field), 0);
    return skimming_begin(cone, march);
}

/* The horizon, once it has met this patch. */
INLINE float skimming_over(const Skimming *skimming, Gap gap) {
    const float s = gap_lowest(gap);
    return skimming->horizon +
           maxf(-gap_height(gap, s), 0) / (skimming->first_m + skimming->spread * (gap.t + s));
}

/* The horizon at the march's end. */
INLINE float skimming_finish(Skimming skimming, const Heightfield *field, March march) {
    Gap gap = ZEROED;
    while (march_goes_on(&march)) {
        if (march_seek(field, &march, &gap, MARCH_STRIDE)) {
            skimming.horizon = skimming_over(&skimming, gap);
            skimming_lift(&skimming, &march);
        }
    }
    return skimming.horizon;
}

INLINE void cone_march(Cone *cone, const Heightfield *field, float near_m, float far_m, int level) {
    March march = march_begin(field, cone->axis, near_m, far_m, level);
    const Skimming skimming = skimming_begin(cone, &march);
    cone->horizon = skimming_finish(skimming, field, march);
}

INLINE float horizon_light(float horizon) {
    return smoothstep(1, -1, horizon);
}

/* The share of the sun's disc that a point sees, with no noise. */
INLINE float march_sunlight(const Heightfield *field, Vec3 from_m, Vec3 toward, float radius,
                            float blur_m) {
    Cone cone = cone_new(from_m, toward, radius, blur_m);
    cone_march(&cone, field, 0, cone_end_m(&cone, field), 0);
    return horizon_light(cone.horizon);
}
