/* The built-in atmospheres. The Earth's is that of Bruneton and of Hillaire, who read it at 680,
 * 550 and 440 nm. Those lie outside the primaries of sRGB, and make shadows navy and twilight
 * violet, so here gas is read at 640, 550 and 455 nm, and ozone is the mean over each primary's
 * band.
 *
 * The lobes of Mars's dust are fitted to the phase table of CosmoScout VR. Its blue halo is the
 * narrowest, which makes the sunset blue. */
#include "render/air/atmosphere.h"

#include "render/air/tables_kernel.h"

#include <string.h>

typedef struct {
    AirModel model;     /* with its floor at height 0, and its clearest haze */
    Vec3 thicker_tint;  /* of the haze beyond that */
    float visibility_m; /* or 0 to go by the size of the map */
} BuiltIn;

static const BuiltIn BUILT_IN[] = {
    [AIR_EARTH] = {{.radius_m = 6360e3f,
                    .depth_m = 100e3f,
                    .gas = {7.395e-6f, 13.558e-6f, 28.95e-6f},
                    .gas_height_m = 8000,
                    .haze = {4.44e-6f, 4.44e-6f, 4.44e-6f},
                    .haze_albedo = {0.94f, 0.95f, 0.96f},
                    .haze_height_m = 1200,
                    .halo_g = {0.88f, 0.88f, 0.88f},
                    .halo_share = 0.35f,
                    .wide_g = 0.6f,
                    .ozone = {2.139e-6f, 1.940e-6f, 0.135e-6f},
                    .ozone_peak_m = 25e3f,
                    .ozone_reach_m = 15e3f,
                    .ground_albedo = {0.16f, 0.18f, 0.2f}},
                   .thicker_tint = {0.78f, 1, 1.28f}},
    [AIR_MARS] = {{.radius_m = 3389.5e3f,
                   .depth_m = 100e3f,
                   .gas = {0.1e-6f, 0.23e-6f, 0.57e-6f},
                   .gas_height_m = 11100,
                   .haze_albedo = {0.94f, 0.8f, 0.63f},
                   .haze_height_m = 11100,
                   .halo_g = {0.89f, 0.912f, 0.937f},
                   .halo_share = 0.7f,
                   .wide_g = 0.3f,
                   .ozone_peak_m = 25e3f,
                   .ozone_reach_m = 15e3f,
                   .ground_albedo = {0.25f, 0.14f, 0.07f}},
                  .thicker_tint = {1.05f, 1, 0.92f},
                  .visibility_m = 87e3f},
    [AIR_NONE] = {{.radius_m = 1737.4e3f, .ground_albedo = {0.12f, 0.12f, 0.12f}}},
};

static const float VISIBILITY_IN_MAPS = 10;
static const float VISIBILITY_LEAST_M = 90e3f;
static const float VISIBILITY_MOST_M = 190e3f;
static const float FAR_SUBJECT_CLEARER = 2;

/* Ground deeper than the Dead Sea is a drained ocean, whose air should be no thicker. */
static const float DENSEST_AT_M = -430;

static const float PLANET_IN_MAPS = 4;

float atmosphere_planet_m(const SceneAir *scene, Bounds bounds) {
    if (bounds.planet_m > 0) {
        return bounds.planet_m;
    }
    const float wanted_m = given_or(scene->planet_radius_m, BUILT_IN[scene->kind].model.radius_m);
    return maxf(wanted_m, PLANET_IN_MAPS * maxf(bounds.extent_m, -bounds.floor_m));
}

static float visibility_m(const SceneAir *scene, Bounds bounds) {
    const float seen_m = bounds.extent_m * (bounds.is_far ? FAR_SUBJECT_CLEARER : 1);
    const float usual_m = BUILT_IN[scene->kind].visibility_m;
    if (!isnan(scene->visibility_m)) {
        return scene->visibility_m;
    }
    return usual_m > 0 ? usual_m
                       : clampf(VISIBILITY_IN_MAPS * seen_m, VISIBILITY_LEAST_M, VISIBILITY_MOST_M);
}

AirModel atmosphere_model(const SceneAir *scene, Bounds bounds) {
    const BuiltIn *built_in = &BUILT_IN[scene->kind];
    AirModel model = built_in->model;
    model.floor_m = bounds.floor_m;
    model.radius_m = atmosphere_planet_m(scene, bounds) + bounds.floor_m;
    if (model.depth_m <= 0) {
        return model;
    }
    if (bounds.is_adrift && bounds.planet_m > 0) {
        model.radius_m = built_in->model.radius_m; /* a shell is mapped into it */
        bounds.extent_m = VISIBILITY_MOST_M;
    }
    const float raised_m = clampf(bounds.floor_m, DENSEST_AT_M, model.gas_height_m);
    if (!isnan(scene->gas_depth[0])) {
        model.gas = vec3_scale(vec3_from(scene->gas_depth), 1 / model.gas_height_m);
    }
    model.gas = vec3_scale(model.gas, math_exp(-raised_m / model.gas_height_m));
    model.ozone_peak_m -= raised_m;
    model.haze_height_m = given_or(scene->haze_height_m, model.haze_height_m);

    /* If asked to see further than gas alone allows, there must be less gas. */
    const float wanted = DEPTH_AT_VISIBILITY / visibility_m(scene, bounds);
    const float gas_share =
        isnan(scene->visibility_m) || wanted >= model.gas.y ? 1 : wanted / model.gas.y;
    const float haze = maxf(wanted - model.gas.y, 0);
    const float clearest = minf(haze, model.haze.y);
    model.gas = vec3_scale(model.gas, gas_share);
    model.ozone = isnan(scene->ozone_depth[0])
                      ? vec3_scale(model.ozone, gas_share)
                      : vec3_scale(vec3_from(scene->ozone_depth), 1 / model.ozone_reach_m);
    model.haze = vec3_step(vec3_all(clearest), built_in->thicker_tint, haze - clearest);
    return model;
}

Air atmosphere_new(Device *device) {
    Air air = {.clear = DEVICE_NEW(device, Vec3, AIR_CLEAR_COLUMNS * AIR_CLEAR_ROWS)};
    air.diffuse = DEVICE_NEW(device, Vec3, AIR_DIFFUSE_ENTRIES);
    air.skylight = DEVICE_NEW(device, Skylight, AIR_DIFFUSE_ENTRIES);
    return air;
}

void atmosphere_fill(Device *device, Air *air, const AirModel *model) {
    const int mark = device_mark(device);
    Sounding *soundings = DEVICE_NEW(device, Sounding, AIR_DIFFUSE_ENTRIES * SOUNDINGS);
    // NOLINTNEXTLINE: it has floats alone, and the same bits give the same tables
    const bool is_held = memcmp(&air->model, model, sizeof *model) == 0;
    air->model = *model;
    if (!is_held && model->depth_m > 0) {
        const air_diffuse_sound_args args = {.air = *air, .soundings = soundings};
        RUN_GRID(device, air_clear_fill, AIR_CLEAR_COLUMNS, AIR_CLEAR_ROWS, .air = *air);
        device_run(device, &air_diffuse_sound, &args, SOUNDINGS, AIR_DIFFUSE_ENTRIES);
        device_run(device, &air_diffuse_sum, &args, AIR_DIFFUSE_ENTRIES, 1);
        device_run(device, &air_skylight_sound, &args, SOUNDINGS, AIR_DIFFUSE_ENTRIES);
        device_run(device, &air_skylight_sum, &args, AIR_DIFFUSE_ENTRIES, 1);
    }
    device_release(device, mark);
}
