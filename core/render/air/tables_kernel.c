/* Transmittance is e^-∫extinction. Multiple scattering follows Hillaire (2020): with L the mean of
 * the light scattered once, evenly in all directions, and f the share of an even glow that the air
 * and here also the ground send back, all further orders add up to L / (1 - f). */
#include "render/air/tables_kernel.h"

#include "device/dialect.h"
#include "render/air/veil.h"

enum { CLEAR_STEPS = 64, SOUNDING_STEPS = 14 };

#define MEAN_RISE 0.6f /* of diffuse light */

/* The halo is too narrow for the soundings, which take it as this wide. */
#define WIDEST_HALO_G 0.65f

RAGGED_KERNEL(air_clear_fill, 1000) {
    const AirModel *model = &a->air.model;
    const float longest_m = air_horizon_m(model, model->depth_m);
    const float horizon_m = longest_m * (float)c.y / (AIR_CLEAR_ROWS - 1);
    const float altitude_m =
        minf(globe_height_of(model->radius_m, horizon_m * horizon_m), model->depth_m);
    const float length_m = maxf(mix(model->depth_m - altitude_m, horizon_m + longest_m,
                                    (float)c.x / (AIR_CLEAR_COLUMNS - 1)),
                                1e-3f);
    const float rise = ((longest_m - horizon_m) * (longest_m + horizon_m) - length_m * length_m) /
                       (2 * (model->radius_m + altitude_m) * length_m);
    const Chord chord = {model->radius_m, altitude_m, clampf(rise, -1, 1)};
    const Stretch stretch = {0, length_m};
    const Crowding crowding = crowding_of(chord, stretch);
    Vec3 depth = vec3_all(0);
    float near_m = 0;
    for (int n = 1; n <= CLEAR_STEPS; n++) {
        const float far_m = crowding_at(crowding, (float)n / CLEAR_STEPS);
        const Medium medium = air_medium(model, chord_height(chord, 0.5f * (near_m + far_m)));
        depth = vec3_step(depth, medium.extinction, far_m - near_m);
        near_m = far_m;
    }
    a->air.clear[c.i] = vec3_exp(vec3_scale(depth, -1.0f / 8));
}

/* Where an entry stands, over the origin of a planet whose datum is the floor. */
typedef struct {
    float altitude_m;
    Vec3 toward; /* its light, which lies towards +x */
} Station;

KERNEL_INLINE Station station_of(const AirModel *model, int entry) {
    const float up = (float)(entry / AIR_DIFFUSE_COLUMNS) / (AIR_DIFFUSE_ROWS - 1); // NOLINT
    const float knee = mix(air_knee(AIR_LOWEST_RISE), air_knee(1),
                           (float)(entry % AIR_DIFFUSE_COLUMNS) / (AIR_DIFFUSE_COLUMNS - 1));
    const float rise = minf(AIR_KNEE_RISE + AIR_KNEE_WIDTH * knee / (1 - fabsf(knee)), 1);
    const Station station = {up * up * 0.999f * model->depth_m, {sqrtf(1 - rise * rise), 0, rise}};
    return station;
}

/* Rings crowd towards the horizon, and spokes cover one side, of which the other is the mirror. */
typedef struct {
    Vec3 direction;
    float weight; /* they add up to 1 */
} Bearing;

KERNEL_INLINE Bearing bearing_of(int sounding, bool whole_sphere) {
    const int ring = sounding / SOUNDING_SPOKES;
    const float even = ((float)ring + 0.5f) / SOUNDING_RINGS;
    const float root = whole_sphere ? 2 * even - 1 : even;
    const float rise = root * fabsf(root);
    const float turn = ((float)(sounding % SOUNDING_SPOKES) + 0.5f) * (MATH_PI / SOUNDING_SPOKES);
    const float level = sqrtf(1 - rise * rise);
    const Bearing bearing = {{level * math_cos(turn), level * math_sin(turn), rise},
                             2 * fabsf(root) / SOUNDINGS};
    return bearing;
}

KERNEL_INLINE Vec3 sunlight_at(const Air *air, Vec3 at_m, Vec3 toward, float *rise) {
    const float blur = 0.01f;
    *rise = vec3_dot(globe_up(air->model.radius_m, at_m), toward);
    return air_sunlight(air, air->model.floor_m + globe_height(air->model.radius_m, at_m), *rise,
                        blur);
}

RAGGED_KERNEL(air_diffuse_sound, 900) {
    const AirModel *model = &a->air.model;
    const Station station = station_of(model, c.y);
    const Ray ray = {{0, 0, station.altitude_m}, bearing_of(c.x, true).direction};
    const Chord chord = {model->radius_m, station.altitude_m, ray.direction.z};
    const Stretch stretch = air_stretch(model, chord, 1e30f);
    const Crowding crowding = crowding_of(chord, stretch);
    Veil once = veil_none();
    Veil echo = veil_none();
    float near_m = 0;
    float rise;
    for (int n = 1; n <= SOUNDING_STEPS; n++) {
        const float far_m = maxf(crowding_at(crowding, (float)n / SOUNDING_STEPS), near_m);
        const float middle_m = 0.5f * (near_m + far_m);
        const Medium medium = air_medium(model, chord_height(chord, middle_m));
        const Vec3 scattering = vec3_add(medium.gas, medium.haze);
        const Vec3 sun = sunlight_at(&a->air, ray_at(ray, middle_m), station.toward, &rise);
        once = veil_extend(once, vec3_scale(vec3_mul(sun, scattering), 1 / (4 * MATH_PI)),
                           medium.extinction, far_m - near_m);
        echo = veil_extend(echo, scattering, medium.extinction, far_m - near_m);
        near_m = far_m;
    }
    const bool lands = chord_height(chord, stretch.far_m) < 0.5f * model->depth_m;
    const Vec3 albedo = lands ? model->ground_albedo : vec3_all(0);
    const Vec3 sun = sunlight_at(&a->air, ray_at(ray, stretch.far_m), station.toward, &rise);
    a->soundings[c.i].light =
        veil_over(once, vec3_scale(vec3_mul(sun, albedo), maxf(rise, 0) / MATH_PI));
    /* The ground gets that glow only as far as the sky over it is opaque. */
    const Vec3 opaque = vec3_sub(vec3_all(1), air_clear(&a->air, model->floor_m, MEAN_RISE));
    a->soundings[c.i].echo = veil_over(echo, vec3_mul(albedo, opaque));
}

/* Light seeps far deeper into thick haze than that sum allows, which is local. By the two-stream
 * law, 1 / (1 + 3 (1 - g) depth / 4) of it gets through. */
KERNEL_INLINE Vec3 seepage(const Air *air, Station station) {
    const AirModel *model = &air->model;
    const float depth = air_medium(model, station.altitude_m).haze.y * model->haze_height_m;
    const float clear_m = minf(
        model->haze_height_m * math_log(1 + model->haze.y * model->haze_height_m), model->depth_m);
    const float rise = station.toward.z;
    const Vec3 above = air_sunlight(air, model->floor_m + 2 * clear_m, maxf(rise, 0.1f), 0);
    const float lit = maxf(rise, 0) + 0.02f * math_exp(-40 * fabsf(rise));
    return vec3_scale(above, smoothstep(0.6f, 3, depth) * lit / (MATH_PI * (1.3f + 0.3f * depth)));
}

SCATTER_KERNEL(air_diffuse_sum, 1000) {
    Sounding sum = {{0, 0, 0}, {0, 0, 0}};
    for (int n = 0; n < SOUNDINGS; n++) {
        const float weight = bearing_of(n, true).weight;
        sum.light = vec3_step(sum.light, a->soundings[i * SOUNDINGS + n].light, weight);
        sum.echo = vec3_step(sum.echo, a->soundings[i * SOUNDINGS + n].echo, weight);
    }
    const Vec3 least = seepage(&a->air, station_of(&a->air.model, i));
    a->air.diffuse[i] = table_root(vec3(maxf(sum.light.x / maxf(1 - sum.echo.x, 0.02f), least.x),
                                        maxf(sum.light.y / maxf(1 - sum.echo.y, 0.02f), least.y),
                                        maxf(sum.light.z / maxf(1 - sum.echo.z, 0.02f), least.z)));
}

RAGGED_KERNEL(air_skylight_sound, 1200) {
    const Station station = station_of(&a->air.model, c.y);
    const Light light = {station.toward, 0.01f, {1, 1, 1}};
    Lighting lighting = ZEROED;
    lighting.radius_m = a->air.model.radius_m;
    lighting.air = a->air;
    lighting.key = light;
    const Vec3 g = a->air.model.halo_g;
    lighting.air.model.floor_m = 0;
    lighting.air.model.halo_g =
        vec3(minf(g.x, WIDEST_HALO_G), minf(g.y, WIDEST_HALO_G), minf(g.z, WIDEST_HALO_G));
    const Ray ray = {{0, 0, station.altitude_m}, bearing_of(c.x, false).direction};
    a->soundings[c.i].light = veil_march(&lighting, ray, 1e30f, SOUNDING_STEPS).glow;
}

SCATTER_KERNEL(air_skylight_sum, 1000) {
    Skylight sum = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    float level = 0;
    float upright = 0;
    for (int n = 0; n < SOUNDINGS; n++) {
        const Bearing bearing = bearing_of(n, false);
        const Vec3 weights = vec3_scale(bearing.direction, bearing.weight);
        const Vec3 light = a->soundings[i * SOUNDINGS + n].light;
        sum.level = vec3_step(sum.level, light, weights.z);
        sum.toward = vec3_step(sum.toward, light, maxf(weights.x, 0));
        sum.away = vec3_step(sum.away, light, maxf(-weights.x, 0));
        level += weights.z;
        upright += maxf(weights.x, 0);
    }
    a->air.skylight[i].level = table_root(vec3_scale(sum.level, 1 / level));
    a->air.skylight[i].toward = table_root(vec3_scale(sum.toward, 1 / upright));
    a->air.skylight[i].away = table_root(vec3_scale(sum.away, 1 / upright));
}
