/* Turns a scene's sun and air into the constants of sky.h. */
#include "render/daylight.h"

/* At sea level, in red, green and blue. */
static const Vec3 GAS_PER_M = {5.8e-6f, 11.2e-6f, 24.5e-6f};
static const Vec3 HAZE_TINT = {0.84f, 1, 1.22f};
/* The optical depth at which 2% of a contrast is left. */
static const float DEPTH_AT_VISIBILITY = 3.912f;

static const float VISIBILITY_IN_MAPS = 8;
static const float VISIBILITY_LEAST_M = 40e3f;
static const float VISIBILITY_MOST_M = 150e3f;

/* Light scattered more than once, as a share of the sun's when it is overhead. */
static const Vec3 DIFFUSE_SHARE = {0.048f, 0.104f, 0.215f};

/* The glow close around the sun, which a single lobe misses, as a share of the sun's light. */
static const float AUREOLE_SHARE = 0.03f;

/* Opens up the shadows, as a print does. */
static const float SKY_FILL = 1.75f;

enum { AMBIENT_RAYS = 128 };

static Vec3 sunlight_at(const Sky *sky, float above_floor_m) {
    const float rise = sky->sun.toward.z;
    const Vec3 gas = vec3_scale(sky->gas_per_m, air_above(above_floor_m, rise, GAS_HEIGHT_M));
    const float haze_m = air_above(above_floor_m, rise, sky->haze_height_m);
    /* Haze scatters forwards, so much of what it takes from the beam still arrives with it. */
    const float haze_depth = minf(0.5f * sky->haze_per_m.y * haze_m, 1);
    return vec3_exp(vec3_scale(vec3_step(gas, HAZE_TINT, haze_depth), -1));
}

/* The mean of the sky over a spiral of rays, spaced to weigh it by the cosine. */
static Vec3 ambient_at(const Sky *sky, float height_m) {
    const float golden_angle = 2.39996323f;
    Vec3 sum = {0};
    for (int k = 0; k < AMBIENT_RAYS; k++) {
        const float elevation = math_asin(sqrtf(((float)k + 0.5f) / AMBIENT_RAYS));
        const Ray ray = {{0, 0, height_m}, vec3_bearing(golden_angle * (float)k, elevation)};
        sum = vec3_add(sum, sky_light(sky, ray));
    }
    return vec3_step(vec3_scale(sum, SKY_FILL / AMBIENT_RAYS), sky->sun.light, AUREOLE_SHARE);
}

Sky daylight_sky(const Scene *scene, Subject subject, Vec3 toward_sun) {
    const float visibility_m =
        isnan(scene->air.visibility_m)
            ? clampf(VISIBILITY_IN_MAPS * subject.extent_m, VISIBILITY_LEAST_M, VISIBILITY_MOST_M)
            : scene->air.visibility_m;
    const float extinction_per_m = DEPTH_AT_VISIBILITY / visibility_m;
    const float gas_share = minf(extinction_per_m / GAS_PER_M.y, 1);
    Sky sky = {.sun = {.toward = toward_sun,
                       .radius = 0.5f * scene->sun.diameter_deg * RADIANS_PER_DEGREE},
               .gas_per_m = vec3_scale(GAS_PER_M, gas_share),
               .haze_per_m = vec3_scale(HAZE_TINT, maxf(extinction_per_m - GAS_PER_M.y, 0)),
               .floor_m = subject.floor_m,
               .haze_height_m = scene->air.haze_height_m};
    const float middle_m = 0.5f * (subject.top_m - subject.floor_m);
    sky.sun.light = sunlight_at(&sky, middle_m);
    sky.beam = sunlight_at(&sky, middle_m + 1.5f * GAS_HEIGHT_M);
    sky.diffuse = vec3_scale(DIFFUSE_SHARE, sqrtf(maxf(sky.sun.toward.z, 0) + 0.01f));
    sky.ambient = ambient_at(&sky, subject.floor_m + 0.5f * middle_m);
    return sky;
}

float daylight_gain(const Scene *scene, const Sky *sky) {
    const float white = 2.4f;
    const float dimmest = 0.11f; /* so that dusk stays darker than day */
    const float facing = mix(sky->sun.toward.z, 1, 0.35f);
    return white * math_exp2(scene->exposure) /
           (facing * sky->sun.light.y + sky->ambient.y + dimmest);
}
