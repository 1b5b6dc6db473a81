/* Lays a picture's water over the ground. What is seen through it follows Beer's law:
 * albedo = bed × T + the water's own colour × (1 - T), with T = exp(-depth / clarity) for each
 * primary, of which red dies first. Valid as C and as CUDA. */
#pragma once
#include "render/ground/ground.h"
#include "render/surface.h"

#define LAKE_FETCH 0.12f
#define STREAM_FETCH 0.07f
#define FOAM_ALBEDO 0.7f
#define WET_GAIN 0.55f     /* of the albedo of wet ground */
#define FRESH_CLARITY 0.4f /* of the sea's */
#define SURF_PERIOD_S 9.0f

/* How much of a pixel is each kind of water, and what lies beside it. */
typedef struct {
    float sea, lake, stream;
    float shingle, damp;
    float sea_depth_m;
    Lake basin;
    Stream course;
} Wetting;

/* The share of a pixel that a strip covers, when its near edge is `ashore_m` away. */
INLINE float strip_share(float ashore_m, float half_width_m, float footprint_m) {
    const float half_m = 0.6f * footprint_m;
    return saturate((minf(-ashore_m, half_m) + minf(ashore_m + 2 * half_width_m, half_m)) /
                    (2 * half_m));
}

/* `ragged` is noise that frays the banks. */
INLINE void wetting_share(Wetting *wet, const Palette *palette, float slope, float ragged,
                          float footprint_m) {
    const float shore_m =
        minf(0.004f + 0.5f * (0.05f + minf(slope, 1)) * footprint_m, -0.4f * LAKE_FAR_M);
    const float lake_m = wet->basin.depth_m + 0.25f * ragged;
    wet->lake = smoothstep(-shore_m, shore_m, lake_m);
    wet->shingle = smoothstep(-0.55f - shore_m, shore_m - 0.35f, lake_m + 0.4f * ragged);
    wet->damp = smoothstep(-0.15f - shore_m, shore_m, lake_m);
    wet->stream = 0;
    if (wet->course.ashore_m < STREAM_FAR_M) {
        const float half_m = wet->course.half_width_m;
        const float blur_m = minf(footprint_m, palette->cell_m);
        const float bank_m = minf(0.7f * half_m, 0.3f * palette->cell_m);
        const float ashore_m = wet->course.ashore_m + 0.6f * bank_m * ragged;
        const float bar_m = bank_m * saturate(0.7f - 1.5f * ragged);
        wet->stream = strip_share(ashore_m, half_m, blur_m);
        wet->shingle = maxf(wet->shingle, strip_share(ashore_m - bar_m, half_m + bar_m, blur_m));
        wet->damp =
            maxf(wet->damp, strip_share(ashore_m - 0.15f * bank_m, half_m, blur_m + 0.1f * bank_m));
    }
}

INLINE Vec3 water_over(Vec3 bed, Vec3 own, float depth_in_clarities) {
    const Vec3 clear = vec3_exp(vec3_scale(vec3(-18, -7, -6.5f), minf(depth_in_clarities, 3)));
    return vec3_add(own, vec3_mul(vec3_sub(bed, own), clear));
}

INLINE Vec3 sea_color(const Palette *palette, float depth_m, Vec3 bed) {
    const float clear = palette->clarity_m / (palette->clarity_m + depth_m);
    return water_over(bed, vec3_mix(palette->sea, palette->shallows, clear * clear),
                      depth_m / palette->clarity_m);
}

/* Deeper than this, the sea shows neither its bed nor surf. */
INLINE float sea_opaque_m(const Palette *palette) {
    return maxf(0.8f * palette->clarity_m, 12);
}

/* Breakers follow the contours of the bed in to the shore, and each leaves a lace behind it. */
INLINE float surf_share(float depth_m, float slope, const Pattern *p, float footprint_m,
                        float time_s) {
    const float breaking_m = 0.7f + 11 * minf(slope, 1);
    const float inshore = saturate(1 - depth_m / breaking_m);
    const float phase = 2.6f * sqrtf(depth_m / breaking_m) + 0.9f * p->broad + 0.25f * p->mottle +
                        time_s / SURF_PERIOD_S;
    const float sharp = saturate(1.3f - 6 * footprint_m * maxf(slope, 0.02f) / breaking_m);
    const float behind = phase - floorf(phase);
    const float crest = mix(0.35f, saturate(14 * behind) * (1 - behind) * (1 - behind), sharp);
    const float foam =
        inshore * (0.25f * inshore + 0.9f * crest) * saturate(0.8f + 1.2f * p->broad);
    return saturate(4 * foam) *
           mix(foam, material_edge(foam + 0.12f - 0.75f * fabsf(p->fine) + 0.2f * p->mottle, 0.25f),
               sharp);
}

/* Changes the albedo and the normal, and sets the water and its fetch. */
INLINE void wetting_lay(Surface *surface, const Wetting *wet, const Palette *palette,
                        const Pattern *p, float footprint_m, float time_s) {
    const Vec3 bed = vec3_scale(surface->albedo, WET_GAIN);
    const float per_clarity = 1 / (FRESH_CLARITY * palette->clarity_m);
    Vec3 albedo = vec3_mix(surface->albedo, bed, wet->damp);
    float foam = 0;
    if (wet->stream > 0) {
        const float depth_m =
            0.05f + 0.2f * maxf(-wet->course.ashore_m, minf(footprint_m, wet->course.half_width_m));
        albedo =
            vec3_mix(albedo, water_over(bed, palette->water, depth_m * per_clarity), wet->stream);
        foam = wet->stream * (1 - wet->lake) * 0.7f *
               smoothstep(0.25f, 0.75f, minf(p->slope, 0.45f) + 0.6f * p->fine);
    }
    if (wet->lake > 0) {
        const float depth = maxf(wet->basin.depth_m, 0) * per_clarity;
        const Vec3 own = vec3_mix(palette->water, vec3_mix(palette->sea, palette->water, 0.2f),
                                  depth / (depth + 0.7f));
        albedo = vec3_mix(albedo, water_over(bed, own, depth), wet->lake);
    }
    if (wet->sea > 0) {
        albedo = vec3_mix(albedo, sea_color(palette, wet->sea_depth_m, bed), wet->sea);
        foam = mix(foam, surf_share(wet->sea_depth_m, p->slope, p, footprint_m, time_s), wet->sea);
    }
    const float still = maxf(wet->lake, wet->sea);
    const float water = maxf(still, wet->stream);
    surface->albedo = vec3_mix(albedo, vec3_all(FOAM_ALBEDO), foam);
    surface->normal =
        vec3_unit(vec3_mix(surface->normal, vec3(0, 0, 1), maxf(still, 0.6f * water)));
    surface->openness = mix(surface->openness, 1, water);
    surface->water = maxf(water - foam, 0);
    surface->fetch = mix(mix(STREAM_FETCH, LAKE_FETCH, wet->lake), 1, wet->sea);
    surface->object = water > 0.5f ? OBJECT_WATER : OBJECT_GROUND;
}
