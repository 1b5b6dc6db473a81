/* Places the sun, the moon and the stars. */
#include "render/heavens/heavens.h"

#include "render/air/atmosphere.h"
#include "render/heavens/almanac.h"
#include "render/heavens/moonlight.h"

/* What an almanac takes for a key that is left out. The day is 2026-03-20: an equinox, and a night
 * with no moon. */
static const Occasion USUAL = {.latitude_deg = 45, .day = 2461120, .hour = 16};

/* Without an almanac, the Milky Way arches over the east, with its centre low in the south-east. */
static const float FIXED_LATITUDE = 35 * RADIANS_PER_DEGREE;
static const float FIXED_SIDEREAL = 230 * RADIANS_PER_DEGREE;

static const double LONGEST_DAYS = 1e6; /* after which the calendar starts again */

static const float MARS_AU = 1.524f;
static const float SUN_MOST_RADIUS = 30 * RADIANS_PER_DEGREE;
static const float CORONA_LEAST_REACH = 2;
static const float CORONA_MOST_REACH = 40;
static const float CORONA_SHARE = 1e-6f; /* of the sun's lux */

static const float MOON_ELEVATION_DEG = 25;
static const float MOON_DIAMETER_DEG = 0.54f; /* it can just cover the sun */

/* In cd/m². The airglow is at the zenith, and the starlight a mean over the sky. */
static const Vec3 AIRGLOW = {0.58e-4f, 0.72e-4f, 0.84e-4f};
static const float AIRGLOW_MEAN = 1.6f; /* as level ground sees it */
static const float AIRGLOW_HEIGHT_M = 90e3f;
static const float STARLIGHT = 0.7e-4f;

/* Air outside the moon's shadow lights the sky within it, by this many cd/m² for a lux. */
static const Vec3 UMBRA_GLOW = {1.3e-5f, 2.2e-5f, 4.6e-5f};

/* Less than this share of the darkest sky is under one level of an 8-bit picture. */
static const float UNSEEN_SHARE = 0.01f;

bool heavens_have_almanac(const SceneSun *sun) {
    return !isnan(sun->latitude_deg) || !isnan(sun->hour) || sun->day != 0 || sun->day_s > 0;
}

static Almanac almanac_of(const SceneSun *sun) {
    return almanac_at((Occasion){.latitude_deg = given_or(sun->latitude_deg, USUAL.latitude_deg),
                                 .longitude_deg = sun->longitude_deg,
                                 .day = sun->day ? sun->day : USUAL.day,
                                 .hour = given_or(sun->hour, USUAL.hour)});
}

static float azimuth_deg_of(Vec3 toward) {
    return bearing_azimuth(toward) / RADIANS_PER_DEGREE;
}

static float elevation_deg_of(Vec3 toward) {
    return bearing_elevation(toward) / RADIANS_PER_DEGREE;
}

void heavens_turn(SceneSun *sun, double time_s) {
    if (sun->day_s > 0) {
        const double hours =
            (double)given_or(sun->hour, USUAL.hour) + 24 * time_s / (double)sun->day_s;
        const double days = floor(hours / 24);
        sun->hour = (float)(hours - 24 * days);
        sun->day = (sun->day ? sun->day : USUAL.day) + (int)fmod(days, LONGEST_DAYS);
    }
}

void heavens_settle(Scene *scene, float latitude_deg) {
    if (heavens_have_almanac(&scene->sun)) {
        scene->sun.latitude_deg = given_or(scene->sun.latitude_deg, latitude_deg);
        const Vec3 toward = almanac_of(&scene->sun).sun;
        scene->sun.azimuth_deg = azimuth_deg_of(toward);
        scene->sun.elevation_deg = elevation_deg_of(toward);
    }
}

Heavens heavens_new(Device *device, const Scene *scene) {
    return (Heavens){.list = star_list_new(device, &scene->stars)};
}

/* The axes of a body that stands upright there: right, up, and towards the eye. */
static Axes axes_upright(float azimuth_deg, float elevation_deg) {
    const float azimuth = azimuth_deg * RADIANS_PER_DEGREE;
    const Vec3 back = vec3_scale(vec3_bearing(azimuth, elevation_deg * RADIANS_PER_DEGREE), -1);
    const Vec3 right = vec3(math_cos(azimuth), -math_sin(azimuth), 0);
    return (Axes){right, vec3_cross(back, right), back};
}

static float chord_of_angle(float angle) {
    return 2 * math_sin(0.5f * angle);
}

/* `almanac` may be NULL, here and below. */
static void sun_place(Heavens *heavens, const Shot *shot, const Almanac *almanac) {
    const SceneSun *wish = &shot->scene.sun;
    const float usual_au = shot->scene.air.kind == AIR_MARS ? MARS_AU
                           : almanac                        ? almanac->sun_au
                                                            : 1;
    const float distance_au = given_or(wish->distance_au, usual_au);
    const float radius =
        minf(0.5f * wish->diameter_deg * RADIANS_PER_DEGREE / distance_au, SUN_MOST_RADIUS);
    const Axes upright = axes_upright(wish->azimuth_deg, wish->elevation_deg);
    const Axes axes = almanac ? axes_facing(upright.z, almanac->ecliptic_pole) : upright;
    heavens->sun = (Sun){.toward = vec3_scale(axes.z, -1),
                         .right = axes.x,
                         .up = axes.y,
                         .radius = chord_of_angle(radius),
                         .lux = wish->lux / (distance_au * distance_au),
                         .corona = wish->corona,
                         .time_s = shot->time_s};
    heavens->luminaries.sun = (Light){.toward = heavens->sun.toward, .radius = radius};
}

/* On a planet the camera may have left the place for which the scene gives the heavens. */
static Axes axes_carried(const Shot *shot, Axes axes) {
    return stance_is_on_planet(&shot->stance) ? axes_within(&shot->stance.home, axes) : axes;
}

void heavens_brighten(Heavens *heavens, float stars, float moon) {
    heavens->stars.brightness *= stars;
    heavens->moon.sunlight = vec3_scale(heavens->moon.sunlight, moon);
    heavens->moon.earthshine = vec3_scale(heavens->moon.earthshine, moon);
    heavens->moon.lux = vec3_scale(heavens->moon.lux, moon);
}

static void moon_place(Heavens *heavens, const Shot *shot, const Almanac *almanac) {
    const Scene *scene = &shot->scene;
    const SceneMoon *wish = &scene->moon;
    const bool by_hand = !isnan(wish->azimuth_deg) || !isnan(wish->elevation_deg);
    const float usual_radius =
        almanac ? almanac->moon_radius : 0.5f * MOON_DIAMETER_DEG * RADIANS_PER_DEGREE;
    const float radius = given_or(0.5f * wish->diameter_deg * RADIANS_PER_DEGREE, usual_radius);
    heavens->moon = (Moon){0};
    heavens->luminaries.moon = (Light){.toward = {0, 0, -1}, .radius = radius};
    if (!wish->enabled || !(by_hand || almanac)) {
        return;
    }
    const Axes upright =
        axes_upright(given_or(wish->azimuth_deg, almanac ? azimuth_deg_of(almanac->moon)
                                                         : scene->sun.azimuth_deg + 180),
                     given_or(wish->elevation_deg,
                              almanac ? elevation_deg_of(almanac->moon) : MOON_ELEVATION_DEG));
    const Vec3 toward = vec3_scale(axes_carried(shot, upright).z, -1);
    const Axes body = axes_carried(
        shot, by_hand ? upright : axes_facing(almanac->moon_face, almanac->ecliptic_pole));
    Moon *moon = &heavens->moon;
    *moon = moon_new(toward, body, chord_of_angle(radius), &heavens->sun, scene->film.night > 0);
    heavens->luminaries.moon = (Light){toward, radius, moon->lux};

    heavens_brighten(heavens, 1, math_exp2(wish->exposure));
}

static float camera_height_m(const Shot *shot) {
    return shot->camera.position_m.z * maxf(shot->stance.shell.sight_stretch, 1);
}

/* A floor under the luminance of the sunlit sky, for each lux: single scattering, sideways, by the
 * air above the camera. It falls to 0 as the sun sets, and so leaves twilight alone. */
static float daylight_least(const Shot *shot, float rise) {
    const float sideways = 0.05f;
    const float hazy_share = 0.2f;
    const Bounds clearest = {.extent_m = 1e5f, .is_far = true};
    const AirModel air = atmosphere_model(&shot->scene.air, clearest);
    if (air.depth_m <= 0) {
        return 0;
    }
    const float height_m = maxf(camera_height_m(shot), 0);
    const float depth =
        air.gas.y * air.gas_height_m * math_exp(-height_m / air.gas_height_m) +
        hazy_share * air.haze.y * air.haze_height_m * math_exp(-height_m / air.haze_height_m);
    return sideways * minf(depth, 0.2f) * smoothstep(-0.02f, 0.25f, rise);
}

static void glow_settle(Heavens *heavens, const Shot *shot, float daylight, float hidden) {
    const SceneStars *stars = &shot->scene.stars;
    const float under_airglow =
        shot->scene.air.kind == AIR_EARTH
            ? smoothstep(AIRGLOW_HEIGHT_M, 0.5f * AIRGLOW_HEIGHT_M, camera_height_m(shot))
            : 0;
    const float lux = heavens->sun.lux;
    heavens->glow = (Glow){.even = vec3_scale(UMBRA_GLOW, lux * hidden * saturate(300 * daylight)),
                           .airglow = vec3_scale(AIRGLOW, under_airglow)};
    heavens->luminaries.glow =
        vec3_add(vec3_step(heavens->glow.even, heavens->glow.airglow, AIRGLOW_MEAN),
                 vec3_all(STARLIGHT * stars->brightness));
    if (!isnan(stars->glow_cd_m2)) {
        heavens->glow = (Glow){.even = vec3_all(stars->glow_cd_m2)};
        heavens->luminaries.glow = heavens->glow.even;
    }
    heavens->unseen_cd_m2 = UNSEEN_SHARE * (heavens->glow.even.y + daylight * heavens->disc_lux.y);
}

/* Where the brightest streamer is lost, by the corona's slowest term. */
static float corona_reach(const Sun *sun, float unseen_cd_m2) {
    const float centre = 1.25f * sun->lux / (MATH_PI * sun->radius * sun->radius);
    const float excess = 4 * 0.0532e-6f * sun->corona * centre / maxf(unseen_cd_m2, 1e-12f);
    return clampf(math_pow(excess, 0.4f) / 0.6f, CORONA_LEAST_REACH, CORONA_MOST_REACH);
}

void heavens_prepare(Device *device, Heavens *heavens, const Shot *shot) {
    const Scene *scene = &shot->scene;
    const Almanac found =
        heavens_have_almanac(&scene->sun) ? almanac_of(&scene->sun) : (Almanac){0};
    const Almanac *almanac = heavens_have_almanac(&scene->sun) ? &found : NULL;
    heavens->camera = shot->camera;
    sun_place(heavens, shot, almanac);
    moon_place(heavens, shot, almanac);

    Sun *sun = &heavens->sun;
    const Vec3 spared = moon_spares(&heavens->moon, sun);
    const float corona_lux = CORONA_SHARE * sun->lux;
    heavens->disc_lux = vec3_scale(spared, sun->lux);
    heavens->luminaries.sun.lux = vec3_step(heavens->disc_lux, vec3_all(corona_lux), 1 - spared.y);
    glow_settle(heavens, shot, daylight_least(shot, shell_rise(&shot->stance.shell, sun->toward.z)),
                1 - spared.y);
    sun->corona_reach = corona_reach(sun, heavens->unseen_cd_m2);

    const Axes turn = axes_carried(shot, axes_turned(-scene->stars.turn_deg * RADIANS_PER_DEGREE));
    heavens->equator = axes_within(
        &turn, almanac ? almanac->stars : almanac_equator(FIXED_LATITUDE, FIXED_SIDEREAL));
    heavens->stars = scene->stars;
    star_list_fill(device, &heavens->list, &scene->stars);
}

void heavens_trace(Device *device, const Heavens *heavens, Batch batch, Vec3 *backdrops) {
    const Camera *camera = &heavens->camera;
    const Axes axes = {camera->right, camera->up, camera->forward};
    const float pixel = camera->pixel * (float)camera->width / (float)batch.width;
    const Starfield stars = star_list_field(&heavens->list, &heavens->stars, &heavens->equator,
                                            pixel, heavens->unseen_cd_m2);
    RUN_GRID(device, heavens_stars, batch.width, batch.rows, .backdrops = backdrops, .batch = batch,
             .camera = axes, .pixel = pixel, .glow = heavens->glow, .stars = stars);
    if (!batch.mirrored) {
        RUN_GRID(device, heavens_discs, batch.width, batch.rows, .backdrops = backdrops,
                 .batch = batch, .camera = axes, .pixel = pixel, .glow = heavens->glow,
                 .sun = heavens->sun, .sun_lux = heavens->disc_lux, .moon = heavens->moon);
    }
}
