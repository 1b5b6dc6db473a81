/* The veil of a shell of air. Valid as C and as CUDA.
 *
 * Round a ball, n r sin(zenith angle) is constant along a ray. So if n r stands for the radius, a
 * bent ray is straight, and to first order in ψ as long. Only its angle round the centre is
 * greater, by the integral of ψ over that angle. */
#pragma once
#include "math/brisk.h"
#include "render/air/veil.h"
#include "render/surface.h"

/* The model's air grows this many times longer from the zenith to the horizon, as 1 / (sine + 1 /
 * this). A small globe's hardly does, so rays near its horizon count for more. */
#define SHELL_HORIZON_MASS 40.0f

/* A deep shell's sky spans many hours of the day, and half of it would be dull. So from within, the
 * sun's height changes along a ray by only this share. */
#define SHELL_SWEEP 0.35f

/* The share of the night's light that shows in the air. More would be a dim blue day. */
#define SHELL_NIGHT_GLOW 0.25f

#define SHELL_DEPTH_M 64e3f /* above which the model is all but empty */

INLINE float shell_weight(const Lighting *lighting, Chord chord) {
    const float level = minf(chord.radius_m / (chord.radius_m + chord.height_m), 1);
    const float over =
        chord.rise * level + sqrtf(maxf(1 - chord.rise * chord.rise, 0) * (1 - level * level));
    const float sine = chord.rise > level ? 1 : saturate(over);
    const float most =
        sqrtf(SHELL_MODEL_RADIUS_M / (lighting->shell.sight_stretch * chord.radius_m));
    return mix(1, maxf(most, 1), (1 - sine) / (1 + SHELL_HORIZON_MASS * sine));
}

INLINE Vec3 shell_source(const Lighting *lighting, const Light *light, Vec3 up, float height_m,
                         Vec3 turned, Vec3 scattering) {
    const Air *air = &lighting->air;
    const float rise = shell_rise(&lighting->shell, vec3_dot(up, light->toward));
    const float blur = 0.008f; /* the steps are too long for a sharp shadow */
    return vec3_mul(light->lux, vec3_add(vec3_mul(turned, air_sunlight(air, height_m, rise, blur)),
                                         vec3_mul(scattering, air_diffuse(air, height_m, rise))));
}

/* Of a bent ray that starts so and meets nothing, or of the chord to a surface, which is hazed by
 * only a share of its air. There is no floor: under the low ground, the air just gets no denser. */
INLINE Veil shell_march(const Lighting *lighting, Ray ray, float distance_m, float share,
                        int steps) {
    const Shell *shell = &lighting->shell;
    const bool is_sky = distance_m >= SURFACE_NONE;
    const float bend_m = is_sky ? shell->bend_m : 0;
    const AirModel *model = &lighting->air.model;
    const float radius_m = lighting->radius_m;
    const Vec3 from_m = vec3(ray.origin_m.x, ray.origin_m.y, ray.origin_m.z + radius_m);
    const float from_center_m = vec3_length(from_m);
    const float floor_index = math_exp(bend_m / radius_m);
    const float own_index = math_exp(bend_m / maxf(from_center_m, radius_m));
    const Vec3 up = vec3_unit(from_m);
    const Chord chord = {floor_index * radius_m,
                         own_index * globe_height(radius_m, ray.origin_m) +
                             (own_index - floor_index) * radius_m,
                         vec3_dot(up, ray.direction)};
    Stretch stretch = chord_under(chord, SHELL_DEPTH_M / shell->sight_stretch);
    stretch.near_m = maxf(stretch.near_m, 0);
    stretch.far_m = minf(stretch.far_m, distance_m);
    Veil veil = veil_none();
    if (model->depth_m <= 0 || stretch.near_m >= stretch.far_m || (!is_sky && share <= 0)) {
        return veil;
    }
    const float lengthening =
        shell->sight_stretch * (is_sky ? shell_weight(lighting, chord) : share);
    const float lowest_m = chord_lowest_m(chord);
    const Vec3 abeam_m =
        vec3_scale(vec3_step(up, ray.direction, -chord.rise), chord.radius_m + chord.height_m);
    const float sweep_per_m =
        bend_m * brisk_inverse(maxf(vec3_dot(abeam_m, abeam_m), 1e-4f * radius_m * radius_m));
    const Sight sight = sight_of(lighting, ray);
    const Crowding crowding = crowding_of(chord, stretch);
    const Vec3 lowest_up =
        vec3_unit(vec3_step(abeam_m, ray.direction, crowding.lowest_m - lowest_m));
    const bool by_moon = lighting->other.lux.y > 0;
    const Vec3 glow = vec3_scale(lighting->glow, by_moon ? 1 : SHELL_NIGHT_GLOW);
    const float per_step = 1 / (float)steps;
    float near_m = stretch.near_m;
    for (int n = 1; n <= steps; n++) {
        const float far_m = maxf(crowding_at(crowding, (float)n * per_step), near_m);
        const float past_m = 0.5f * (near_m + far_m) - lowest_m;
        const Vec3 straight_m = brisk_step(abeam_m, ray.direction, past_m);
        const float out_m = maxf(brisk_length(straight_m), 0.1f * radius_m);
        const float per_m = brisk_inverse(out_m);
        const Vec3 outward = vec3_scale(straight_m, per_m);
        const float rise = past_m * per_m;
        const Vec3 bent = brisk_unit(brisk_step(outward, brisk_step(ray.direction, outward, -rise),
                                                sweep_per_m * out_m * (rise - chord.rise)));
        const Vec3 there =
            brisk_unit(vec3_mix(lowest_up, bent, mix(SHELL_SWEEP, 1, shell->outside)));
        const float height_m = shell->sight_stretch * maxf(out_m - chord.radius_m, 0);
        const Medium medium = air_medium(model, height_m);
        const Vec3 scattering = vec3_add(medium.gas, medium.haze);
        const Vec3 key =
            brisk_step(vec3_mul(medium.haze, sight.key_haze), medium.gas, sight.key_gas);
        Vec3 source =
            vec3_add(vec3_mul(scattering, glow),
                     shell_source(lighting, &lighting->key, there, height_m, key, scattering));
        if (by_moon) {
            source = vec3_scale(source, SHELL_NIGHT_GLOW);
            const Vec3 other =
                brisk_step(vec3_mul(medium.haze, sight.other_haze), medium.gas, sight.other_gas);
            source = vec3_add(source, shell_source(lighting, &lighting->other, there, height_m,
                                                   other, scattering));
        }
        veil = veil_extend(veil, source, medium.extinction, lengthening * (far_m - near_m));
        near_m = far_m;
    }
    return veil;
}
