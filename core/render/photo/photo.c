/* Puts the parts of a shot's light together, and takes batches through them. */
#include "render/photo/photo.h"

#include "render/air/atmosphere.h"
#include "render/photo/night.h"

#include <string.h>

enum { VEIL_MOST_COLUMNS = 224, VEIL_LEAST_PIXELS = 5 };

/* Above the air, sunlight is a little warmer than the white of sRGB. Its luminance is 1. */
static const Vec3 SUNLIGHT = {1.08f, 0.98f, 0.9626f};

/* The sun hands the shadows to the moon at the first of these rises, when it lights no cloud or
 * peak. The moon comes in by the second, while twilight still outshines it. */
static const float SUN_GONE = -0.09f;
static const float MOON_COME = -0.13f;

static const float CARD_IN_HORIZONS = 0.9f;
/* A walker's horizon is hours of daylight away. */
static const float SHELL_CARD_IN_HORIZONS = 0.45f;

static const float DIORAMA_VEIL = 0.2f;
/* In a shell, from the ground and from space. */
static const float SHELL_NEAR_VEIL = 0.12f;
static const float SHELL_FAR_VEIL = 0.3f;

/* Under this rise of the sun, white balance fades out. */
static const float BALANCED_SUN = 0.2f;

/* The lattice of veils is too coarse for air that lies further below the camera than this. */
static const float VEIL_HIGHEST_IN_HAZES = 10;
static const float VEIL_HIGHEST_LEAST_M = 6e3f;
static const float VEIL_HIGHEST_MOST_M = 25e3f;
static const float VEIL_COARSEST = 0.6f * RADIANS_PER_DEGREE;
static const float VEIL_MOST_OUTSIDE = 0.4f; /* and for a shell that has grown thinner than then */

Photo photo_new(Device *device, const Scene *scene) {
    Photo photo = {.air = atmosphere_new(device)};
    photo.heavens = heavens_new(device, scene);
    photo.clouds = clouds_new(device);
    return photo;
}

/* The vertical of the best lit ground that the camera has well in sight: from high over a planet,
 * that lies far towards the sun. */
static Vec3 card_up_of(const Setting *setting, Vec3 sun) {
    const Stance *stance = &setting->shot->stance;
    const float radius_m = setting->bounds.planet_m;
    if (radius_m <= 0) {
        const bool is_in_space =
            setting->bounds.is_adrift && setting->shot->scene.air.kind == AIR_NONE;
        return is_in_space ? sun : vec3(0, 0, 1);
    }
    const float over_m = (float)(stance->eye_m - stance->ground_m);
    const float horizon = math_atan2(sqrtf(over_m * (2 * radius_m + over_m)), radius_m);
    const float zenith = 0.5f * MATH_PI;
    const float horizons = stance->shell.stretch > 0 ? mix(SHELL_CARD_IN_HORIZONS, CARD_IN_HORIZONS,
                                                           stance->shell.outside)
                                                     : CARD_IN_HORIZONS;
    return vec3_bearing(bearing_azimuth(sun),
                        maxf(zenith - horizons * horizon, bearing_elevation(sun)));
}

static void lights_choose(Lighting *lighting, Luminaries luminaries, Vec3 up) {
    luminaries.sun.lux = vec3_mul(luminaries.sun.lux, SUNLIGHT);
    luminaries.moon.lux = vec3_mul(luminaries.moon.lux, SUNLIGHT);
    const float rise = shell_rise(&lighting->shell, vec3_dot(luminaries.sun.toward, up));
    const bool by_moon = rise < SUN_GONE && luminaries.moon.lux.y > 0;
    lighting->key = by_moon ? luminaries.moon : luminaries.sun;
    lighting->other = by_moon ? luminaries.sun : (Light){.toward = {0, 0, 1}};
    if (by_moon) {
        lighting->key.lux = vec3_scale(lighting->key.lux, smoothstep(SUN_GONE, MOON_COME, rise));
    }
    lighting->glow = luminaries.glow;
}

/* Of their lights and air, which hold floats alone. */
static bool lightings_match(const Lighting *a, const Lighting *b) {
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison)
    return memcmp(&a->air.model, &b->air.model, sizeof a->air.model) == 0 &&
           memcmp(&a->key, &b->key, sizeof a->key) == 0 &&
           memcmp(&a->other, &b->other, sizeof a->other) == 0 &&
           memcmp(&a->glow, &b->glow, sizeof a->glow) == 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

void photo_light(Device *device, Photo *photo, const Subject *subject, Setting *setting) {
    const SceneAir *wish = &setting->shot->scene.air;
    const AirModel model = atmosphere_model(wish, setting->bounds);
    atmosphere_fill(device, &photo->air, &model);
    heavens_prepare(device, &photo->heavens, setting->shot);

    const Lighting before = photo->lighting;
    Lighting *lighting = &photo->lighting;
    *lighting = (Lighting){.radius_m = atmosphere_planet_m(wish, setting->bounds),
                           .air = photo->air,
                           .shell = setting->shot->stance.shell,
                           .is_adrift = setting->bounds.is_adrift,
                           .is_floating = setting->bounds.is_floating && model.depth_m > 0};
    photo->card_up = card_up_of(setting, photo->heavens.luminaries.sun.toward);
    lights_choose(lighting, night_raised(&photo->heavens, &setting->shot->scene), photo->card_up);
    lighting->shade = subject->shade(device, subject->body, lighting->radius_m, lighting->key);
    setting->lighting = lighting;
    lighting->clouds = clouds_prepare(device, &photo->clouds, setting);
    photo->lighting_version += !lightings_match(&before, lighting) || photo->clouds.has_changed;
    setting->lighting_version = photo->lighting_version;
}

float photo_incident(Device *device, Photo *photo, const Setting *setting) {
    const Bounds bounds = setting->bounds;
    const int mark = device_mark(device);
    const Vec3 up = photo->card_up;
    MeterReading *on_device = DEVICE_NEW(device, MeterReading, 1);
    RUN_LIST(device, photo_meter, 1, .reading = on_device, .lighting = photo->lighting,
             .at_m = vec3_step(vec3_scale(up, 0.5f * (bounds.floor_m + bounds.top_m)),
                               vec3(up.x, up.y, up.z - 1), bounds.planet_m),
             .rise = shell_rise(&photo->lighting.shell, vec3_dot(photo->lighting.key.toward, up)),
             .sun = photo->heavens.luminaries.sun, .camera_m = setting->camera->position_m);
    MeterReading reading;
    device_download(device, &reading, on_device, sizeof reading);
    device_release(device, mark);
    photo->card = reading.card;
    return night_adapt(&photo->heavens, &setting->shot->scene, luminance_of(reading.card),
                       reading.sunlit);
}

/* With room for that many slices at any field of view. */
static VeilGrid veil_grid_new(Device *device, const Camera *camera, int slices) {
    const int longer = maxi(camera->width, camera->height);
    const int most = mini(longer, VEIL_MOST_COLUMNS);
    const int most_rows = most * mini(camera->width, camera->height) / longer + 2;
    const float cell = minf(VEIL_LEAST_PIXELS * camera->pixel, VEIL_COARSEST);
    const int cells = clampi(floor_to_int((float)longer * camera->pixel / cell), 1, most);
    return (VeilGrid){.veils = DEVICE_NEW(device, Veil, (most + 1) * slices * most_rows),
                      .columns = maxi(cells * camera->width / longer, 1) + 1,
                      .rows = maxi(cells * camera->height / longer, 1) + 1};
}

static VeilGrid shell_veils_march(Device *device, const Setting *setting) {
    const Lighting *lighting = setting->lighting;
    const VeilGrid grid = veil_grid_new(device, setting->camera, 1);
    if (lighting->air.model.depth_m <= 0 || lighting->shell.outside > VEIL_MOST_OUTSIDE) {
        return (VeilGrid){0};
    }
    RUN_GRID(device, shell_grid_fill, grid.columns, grid.rows, .grid = grid,
             .camera = *setting->camera, .lighting = *lighting);
    return grid;
}

static VeilGrid veils_march(Device *device, const Setting *setting) {
    if (setting->lighting->shell.stretch > 0) {
        return shell_veils_march(device, setting);
    }
    const Camera *camera = setting->camera;
    const AirModel *model = &setting->lighting->air.model;
    VeilGrid grid = veil_grid_new(device, camera, VEIL_SLICES);
    const float altitude_m = setting->shot->camera.position_m.z - model->floor_m;
    if (model->depth_m <= 0 || altitude_m > clampf(VEIL_HIGHEST_IN_HAZES * model->haze_height_m,
                                                   VEIL_HIGHEST_LEAST_M, VEIL_HIGHEST_MOST_M)) {
        return (VeilGrid){0};
    }
    grid.near_m = clampf(
        minf(0.04f * setting->bounds.extent_m, 0.2f / (model->haze.y + model->gas.y)), 1, 2000);
    const float far_m = 1.6f * air_horizon_m(model, model->depth_m);
    grid.octaves_a_slice = math_log2(1 + far_m / grid.near_m) / (VEIL_SLICES - 1);
    RUN_GRID(device, veil_grid_fill, grid.columns, grid.rows, .grid = grid, .camera = *camera,
             .lighting = *setting->lighting);
    return grid;
}

static Scenery scenery_new(Device *device, bool with_mists, int beams) {
    Scenery scenery = {.backdrops = DEVICE_NEW(device, Vec3, beams)};
    Mist *mists = DEVICE_NEW(device, Mist, beams);
    scenery.mists = with_mists ? mists : NULL;
    return scenery;
}

void photo_begin(Device *device, Photo *photo, const Setting *setting, int beams) {
    photo->veils = veils_march(device, setting);
    photo->seen = scenery_new(device, photo->clouds.present, beams);
    photo->mirrored = scenery_new(device, photo->clouds.present, beams);
    photo->mirrored.batch.beams = DEVICE_NEW(device, Beam, beams);
    photo->mirrored.batch.surfaces = DEVICE_NEW(device, Surface, beams);
    photo->sheens = DEVICE_NEW(device, Sheen, beams);
}

static Scenery scenery_trace(Device *device, const Photo *photo, const Setting *setting,
                             Scenery scenery, Batch batch) {
    scenery.batch = batch;
    heavens_trace(device, &photo->heavens, batch, scenery.backdrops);
    if (scenery.mists) {
        clouds_trace(device, &photo->clouds, setting, batch, scenery.mists);
    }
    return scenery;
}

static Wind wind_of(const Shot *shot) {
    const Vec3 from = vec3_bearing(shot->scene.water.wind_from_deg * RADIANS_PER_DEGREE, 0);
    return (Wind){shot->scene.water.wind_m_s, -from.x, -from.y, shot->time_s,
                  shot->stance.travelled_m};
}

static float veil_of(const Shot *shot) {
    const Scene *scene = &shot->scene;
    const Shell *shell = &shot->stance.shell;
    const float usual = shell->stretch > 0 ? mix(SHELL_NEAR_VEIL, SHELL_FAR_VEIL, shell->outside)
                        : scene->ground.diorama ? DIORAMA_VEIL
                                                : 1;
    return given_or(scene->air.veil, usual);
}

/* It keeps the card's luminance. */
static Vec3 balance_of(const Photo *photo, const Shot *shot) {
    const Vec3 card = photo->card;
    const float grey = luminance_of(card);
    const float day =
        smoothstep(0, BALANCED_SUN,
                   shell_rise(&shot->stance.shell,
                              vec3_dot(photo->heavens.luminaries.sun.toward, photo->card_up)));
    if (minf(minf(card.x, card.y), card.z) <= 0) {
        return vec3_all(1);
    }
    const float power = day * shot->scene.film.balance;
    const Vec3 gains = vec3(math_pow(grey / card.x, power), math_pow(grey / card.y, power),
                            math_pow(grey / card.z, power));
    return vec3_scale(gains, grey / luminance_of(vec3_mul(gains, card)));
}

photo_gather_args photo_trace(Device *device, const Photo *photo, const Subject *subject,
                              const Setting *setting, Batch batch, const Film *film) {
    Batch onward = batch;
    onward.beams = photo->mirrored.batch.beams;
    onward.surfaces = photo->mirrored.batch.surfaces;
    onward.mirrored = true;
    onward.film_rows = 0;
    RUN_GRID(device, photo_mirror, batch.width, batch.rows, .mirrored = onward.beams,
             .sheens = photo->sheens, .batch = batch, .wind = wind_of(setting->shot),
             .key = photo->lighting.key);
    subject->trace(device, subject->body, setting, onward);
    const Scenery mirrored = scenery_trace(device, photo, setting, photo->mirrored, onward);
    RUN_GRID(device, photo_reflect, batch.width, batch.rows, .mirrored = mirrored,
             .lighting = photo->lighting);

    return (photo_gather_args){.film = *film,
                               .scenery = scenery_trace(device, photo, setting, photo->seen, batch),
                               .sheens = photo->sheens,
                               .reflections = mirrored.backdrops,
                               .lighting = photo->lighting,
                               .veils = photo->veils,
                               .veil = veil_of(setting->shot),
                               .balance = balance_of(photo, setting->shot),
                               .camera = *setting->camera};
}

void photo_expose(Device *device, const Photo *photo, const Subject *subject,
                  const Setting *setting, Batch batch, const Film *film) {
    const photo_gather_args args = photo_trace(device, photo, subject, setting, batch, film);
    device_run(device, &photo_gather, &args, batch.width, batch.rows);
}
