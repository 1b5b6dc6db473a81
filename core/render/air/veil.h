/* What the air does to a view: the light that it scatters into a ray, and takes out of it.
 *
 *   dL/ds = E T (gas × P_gas + haze × P_haze) + (gas + haze) (E × diffuse + glow) - extinction × L
 *
 * for each light of E lux, of which T reaches the point. Valid as C and as CUDA. */
#pragma once
#include "render/lighting.h"

/* seen = behind × clear + glow. */
typedef struct {
    Vec3 clear, glow;
} Veil;

/* A ray, and how each light is turned into it. */
typedef struct {
    Ray ray;
    float key_gas, other_gas;
    Vec3 key_haze, other_haze;
} Sight;

INLINE Veil veil_none(void) {
    const Veil veil = {{1, 1, 1}, {0, 0, 0}};
    return veil;
}

INLINE Vec3 veil_over(Veil veil, Vec3 behind) {
    return vec3_add(vec3_mul(behind, veil.clear), veil.glow);
}

INLINE Veil veil_mix(Veil from, Veil to, float t) {
    const Veil veil = {vec3_mix(from.clear, to.clear, t), vec3_mix(from.glow, to.glow, t)};
    return veil;
}

/* (1 - e^-x) / x, given e^-x. */
INLINE float mean_decay(float x, float decay) {
    return x < 0.02f ? 1 - x * (0.5f - x * (1.0f / 6)) : (1 - decay) / x;
}

/* Adds, behind it, a stretch of even air that gives `source` in each metre. */
INLINE Veil veil_extend(Veil veil, Vec3 source, Vec3 extinction, float length_m) {
    const Vec3 depth = vec3_scale(extinction, length_m);
    const Vec3 decay = vec3_exp(vec3(-minf(depth.x, 30), -minf(depth.y, 30), -minf(depth.z, 30)));
    const Vec3 mean = vec3(mean_decay(depth.x, decay.x), mean_decay(depth.y, decay.y),
                           mean_decay(depth.z, decay.z));
    veil.glow = vec3_step(veil.glow, vec3_mul(vec3_mul(source, mean), veil.clear), length_m);
    const Vec3 clear = vec3_mul(veil.clear, decay);
    veil.clear = vec3(flush_tiny(clear.x), flush_tiny(clear.y), flush_tiny(clear.z));
    return veil;
}

INLINE Sight sight_of(const Lighting *lighting, Ray ray) {
    const float to_key = vec3_dot(ray.direction, lighting->key.toward);
    const float to_other = vec3_dot(ray.direction, lighting->other.toward);
    const Sight sight = {ray, phase_rayleigh(to_key), phase_rayleigh(to_other),
                         phase_haze(&lighting->air.model, to_key),
                         phase_haze(&lighting->air.model, to_other)};
    return sight;
}

/* The share of the diffuse light that is left in the shadow of a mountain or a cloud. In twilight
 * all the air is in shadow, which the tables know already. */
#define VEIL_SHADED_DIFFUSE 0.5f

/* `turned` is the medium's scattering times its phase function. */
INLINE Vec3 veil_source(const Lighting *lighting, const Light *light, Place place, Vec3 turned,
                        Vec3 scattering, float lit) {
    const Air *air = &lighting->air;
    const float rise = vec3_dot(place.up, light->toward);
    const Vec3 direct = vec3_mul(turned, air_sunlight(air, place.height_m, rise, light->radius));
    Vec3 diffuse = vec3_scale(
        vec3_mul(light->lux, air_diffuse(air, place.height_m, rise)),
        mix(1, VEIL_SHADED_DIFFUSE, (1 - lit) * smoothstep(-0.05f, 0.03f, light->toward.z)));
    /* The sky is half of what surrounds the air. */
    diffuse = vec3_scale(
        cloud_shade_sky(&lighting->clouds, vec3_scale(diffuse, 2), place.at_m, place.height_m),
        0.5f);
    return vec3_step(vec3_mul(scattering, diffuse), vec3_mul(light->lux, direct), lit);
}

/* Adds the air from `near_m` to `far_m`, as it is in the middle of that. */
INLINE Veil veil_step(const Lighting *lighting, const Sight *sight, Veil veil, float near_m,
                      float far_m) {
    const Air *air = &lighting->air;
    const Place place = lighting_place(lighting, ray_at(sight->ray, 0.5f * (near_m + far_m)));
    const Medium medium = air_medium(&air->model, place.height_m - air->model.floor_m);
    const Vec3 scattering = vec3_add(medium.gas, medium.haze);
    const float blur_m = 0.1f * (far_m - near_m) + 0.002f * lighting->shade.scale_m;
    const float lit = shade_map_light(&lighting->shade, place.at_m, place.height_m, blur_m) *
                      cloud_shade_light(&lighting->clouds, place.at_m, place.height_m);
    const Vec3 key = vec3_step(vec3_mul(medium.haze, sight->key_haze), medium.gas, sight->key_gas);
    Vec3 source = vec3_add(vec3_mul(scattering, lighting->glow),
                           veil_source(lighting, &lighting->key, place, key, scattering, lit));
    if (lighting->other.lux.y > 0) {
        const Vec3 other =
            vec3_step(vec3_mul(medium.haze, sight->other_haze), medium.gas, sight->other_gas);
        source =
            vec3_add(source, veil_source(lighting, &lighting->other, place, other, scattering, 1));
    }
    return veil_extend(veil, source, medium.extinction, far_m - near_m);
}

/* A stretch of a ray, cut into steps that shorten towards its lowest point, where the air is. */
typedef struct {
    float near_m, lowest_m, far_m;
    float turn; /* the share of the steps before the lowest point */
} Crowding;

INLINE Crowding crowding_of(Chord chord, Stretch stretch) {
    const float lowest_m = clampf(chord_lowest_m(chord), stretch.near_m, stretch.far_m);
    const float before = sqrtf(lowest_m - stretch.near_m);
    const Crowding crowding = {stretch.near_m, lowest_m, stretch.far_m,
                               before / maxf(before + sqrtf(stretch.far_m - lowest_m), 1e-9f)};
    return crowding;
}

/* The distance after a share of the steps. */
INLINE float crowding_at(Crowding crowding, float share) {
    const bool before = share < crowding.turn;
    const float away =
        (share - crowding.turn) / (before ? -crowding.turn : maxf(1 - crowding.turn, 1e-9f));
    return mix(crowding.lowest_m, before ? crowding.near_m : crowding.far_m,
               away * away * mix(0.3f, 1, away));
}

/* The part of a ray's first `distance_m` that is in the air and above the floor. */
INLINE Stretch air_stretch(const AirModel *model, Chord chord, float distance_m) {
    Stretch stretch = chord_under(chord, model->depth_m);
    const Stretch buried = chord_under(chord, 0);
    stretch.near_m = maxf(stretch.near_m, 0);
    stretch.far_m = minf(stretch.far_m, distance_m);
    if (chord.rise < 0 && buried.near_m < buried.far_m) {
        stretch.far_m = minf(stretch.far_m, maxf(buried.near_m, 0));
    }
    return stretch;
}

/* Marches the first `distance_m` of any ray, from the ground or from space. */
INLINE Veil veil_march(const Lighting *lighting, Ray ray, float distance_m, int steps) {
    const AirModel *model = &lighting->air.model;
    const float skipped_m = globe_approach_m(lighting->radius_m, ray);
    ray.origin_m = ray_at(ray, skipped_m);
    Chord chord = chord_of(lighting->radius_m, ray);
    chord.radius_m = model->radius_m;
    chord.height_m = maxf(chord.height_m - model->floor_m, 0);
    const Stretch stretch = air_stretch(model, chord, distance_m - skipped_m);
    Veil veil = veil_none();
    if (model->depth_m <= 0 || stretch.near_m >= stretch.far_m) {
        return veil;
    }
    const Sight sight = sight_of(lighting, ray);
    const Crowding crowding = crowding_of(chord, stretch);
    float near_m = stretch.near_m;
    for (int n = 1; n <= steps; n++) {
        const float far_m = maxf(crowding_at(crowding, (float)n / (float)steps), near_m);
        veil = veil_step(lighting, &sight, veil, near_m, far_m);
        near_m = far_m;
    }
    return veil;
}
