/* The sun, the sky and the haze, from one model of the air: gas and aerosol that each thin
 * exponentially with height, lit evenly along a ray. With optical depths g and h, a ray gathers
 *
 *   L = (g S_gas + h S_haze) (1 - e^-(g + h)) / (g + h),   S = sunlight × phase + diffuse light.
 *
 * Gas scatters as in Bruneton's and Hillaire's models of the Earth. Light is scaled so that a
 * white surface square to the sun above the air has radiance 1. Valid as C and as CUDA. */
#pragma once
#include "render/camera.h"

#define GAS_HEIGHT_M 8000.0f
#define PLANET_RADIUS_M 6.36e6f

typedef struct {
    Vec3 toward;
    float radius; /* in radians */
    Vec3 light;   /* at the ground */
} Sun;

typedef struct {
    Sun sun;
    Vec3 gas_per_m, haze_per_m; /* extinction at the floor */
    float floor_m, haze_height_m;
    Vec3 beam;    /* sunlight high in the gas */
    Vec3 diffuse; /* the mean of the light that has already been scattered */
    Vec3 ambient; /* the radiance of level white ground under the sky alone */
} Sky;

/* What a stretch of air does: seen = behind × clear + glow. */
typedef struct {
    Vec3 clear, glow;
} Veil;

/* (1 - e^-x) / x, for x >= 0. */
INLINE float mean_decay(float x) {
    return x < 0.02f ? 1 - 0.5f * x : (1 - math_exp(-x)) / x;
}

/* The length of air at the floor's density that equals a straight path between two heights. */
INLINE float air_between(float from_m, float to_m, float length_m, float scale_m) {
    const float lowest = maxf(minf(from_m, to_m), 0) / scale_m;
    return length_m * math_exp(-lowest) * mean_decay(fabsf(to_m - from_m) / scale_m);
}

/* The same for a path to space. The planet's curve keeps a level path finite. */
INLINE float air_above(float from_m, float rise, float scale_m) {
    const float level = 2 * scale_m / (MATH_PI * PLANET_RADIUS_M);
    return scale_m * math_exp(-maxf(from_m, 0) / scale_m) / sqrtf(rise * rise + level);
}

INLINE float glow_channel(float gas, float haze, float gas_source, float haze_source) {
    return (gas * gas_source + haze * haze_source) * mean_decay(gas + haze);
}

INLINE Veil sky_scatter(const Sky *sky, Vec3 direction, float gas_m, float haze_m) {
    /* Rayleigh's and Henyey-Greenstein's phase functions, times pi. */
    const float forward = 0.6f;
    const float haze_albedo = 0.92f;
    const float cosine = vec3_dot(direction, sky->sun.toward);
    const float spread = 1 + forward * forward - 2 * forward * cosine;
    const float gas_phase = (3.0f / 16) * (1 + cosine * cosine);
    const float haze_phase = 0.25f * (1 - forward * forward) / (spread * sqrtf(spread));
    const Vec3 gas_source = vec3_step(sky->diffuse, sky->beam, gas_phase);
    const Vec3 haze_source =
        vec3_scale(vec3_step(sky->diffuse, sky->sun.light, haze_phase), haze_albedo);
    const Vec3 gas = vec3_scale(sky->gas_per_m, gas_m);
    const Vec3 haze = vec3_scale(sky->haze_per_m, haze_m);
    Veil veil;
    veil.clear = vec3_exp(vec3_scale(vec3_add(gas, haze), -1));
    veil.glow = vec3(glow_channel(gas.x, haze.x, gas_source.x, haze_source.x),
                     glow_channel(gas.y, haze.y, gas_source.y, haze_source.y),
                     glow_channel(gas.z, haze.z, gas_source.z, haze_source.z));
    /* Near air lies partly in shadow, and a long path gathers more light scattered twice. */
    veil.glow = vec3_scale(veil.glow, mix(1.4f, 0.66f, veil.clear.y));
    return veil;
}

/* The air along the first `distance_m` of a ray. */
INLINE Veil sky_veil(const Sky *sky, Ray ray, float distance_m) {
    const float from_m = ray.origin_m.z - sky->floor_m;
    const float to_m = from_m + ray.direction.z * distance_m;
    return sky_scatter(sky, ray.direction, air_between(from_m, to_m, distance_m, GAS_HEIGHT_M),
                       air_between(from_m, to_m, distance_m, sky->haze_height_m));
}

/* The sky without the sun's disc. Below the horizon it stays as it is there. */
INLINE Vec3 sky_light(const Sky *sky, Ray ray) {
    const float from_m = ray.origin_m.z - sky->floor_m;
    const float rise = maxf(ray.direction.z, 0);
    return sky_scatter(sky, ray.direction, air_above(from_m, rise, GAS_HEIGHT_M),
                       air_above(from_m, rise, sky->haze_height_m))
        .glow;
}

/* The disc, held to a brightness whose edge a few samples can smooth. */
INLINE Vec3 sun_disc(const Sun *sun, Vec3 direction) {
    const float brightness = 30;
    const float off = vec3_length(vec3_sub(direction, sun->toward)) / sun->radius;
    const float fall = smoothstep(1.3f, 0.8f, off);
    return vec3_scale(sun->light, brightness * fall * fall);
}
