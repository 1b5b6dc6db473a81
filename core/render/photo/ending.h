/* The light that leaves the end of a beam, before the air dims it. Valid as C and as CUDA. */
#pragma once
#include "render/photo/photo_kernel.h"

/* What a beam ends on. */
typedef struct {
    Vec3 luminance;
    float distance_m;
    Vec3 key; /* lux there, with every shadow */
} Ending;

INLINE Ending ending_of(const Lighting *lighting, const Scenery *scenery, int i, Ray ray) {
    Surface surface = scenery->batch.surfaces[i];
    if (surface.object == OBJECT_SKY) {
        /* Where the subject leaves off, the planet is plain. */
        const float skipped_m = globe_approach_m(lighting->radius_m, ray);
        const Ray nearer = {ray_at(ray, skipped_m), ray.direction};
        const Chord chord = chord_of(lighting->radius_m, nearer);
        const Stretch buried = chord_under(chord, lighting->air.model.floor_m);
        if (lighting->is_adrift || chord.rise >= 0 || buried.near_m >= buried.far_m) {
            const bool is_set = lighting->is_floating && ray.direction.z < 0;
            const Ending sky = {
                is_set ? vec3_all(0) : scenery->backdrops[i], SURFACE_NONE, {0, 0, 0}};
            return sky;
        }
        surface.distance_m = skipped_m + maxf(buried.near_m, 0);
        surface.albedo = lighting->air.model.ground_albedo;
        surface.normal = globe_up(lighting->radius_m, ray_at(ray, surface.distance_m));
        surface.facing = maxf(vec3_dot(surface.normal, lighting->key.toward), 0);
        surface.bounce = vec3_all(0);
        surface.openness = surface.unshaded = 1;
    }
    const Place place = lighting_place(lighting, ray_at(ray, surface.distance_m));
    const Vec3 key = surface.unshaded > 0
                         ? vec3_scale(lighting_key(lighting, place), surface.unshaded)
                         : vec3_all(0);
    const Vec3 ambient =
        vec3_step(surface.bounce, lighting_sky(lighting, place, surface.normal), surface.openness);
    const Ending ending = {
        vec3_mul(surface.albedo, vec3_step(ambient, key, surface.facing / MATH_PI)),
        surface.distance_m, key};
    return ending;
}

/* `nearer` is the air up to the mist, and `seen` is the luminance without any mist. */
INLINE Vec3 mist_over(Mist mist, Veil nearer, Vec3 seen) {
    const Vec3 before = vec3_step(vec3_mul(mist.light, nearer.clear), nearer.glow, 1 - mist.clear);
    return vec3_step(before, seen, mist.clear);
}
