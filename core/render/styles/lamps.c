/* Stands in for the heavens and the air. */
#include "render/styles/lamps.h"

#include "render/air/atmosphere.h"
#include "render/styles/flat_kernel.h"

static const float NIGHT_LAMP_DEG = 32;
static const float LAMP_RISE = 3; /* for each degree that the sun sinks */
static const float BROADER = 1.5f;

static Light key_of(const SceneSun *sun, Lamp lamp) {
    const float sunk_deg = lamp.lowest_deg - sun->elevation_deg;
    const float elevation_deg = sunk_deg > 0 ? minf(lamp.lowest_deg + LAMP_RISE * sunk_deg,
                                                    maxf(NIGHT_LAMP_DEG, lamp.lowest_deg))
                                             : sun->elevation_deg;
    return (Light){
        .toward =
            vec3_bearing(sun->azimuth_deg * RADIANS_PER_DEGREE, elevation_deg * RADIANS_PER_DEGREE),
        .radius = maxf(0.5f * sun->diameter_deg, lamp.least_radius_deg) * RADIANS_PER_DEGREE,
        .lux = vec3_all(MATH_PI)};
}

static bool lamps_match(const Lighting *a, const Lighting *b) {
    const Vec3 from = a->key.toward;
    const Vec3 to = b->key.toward;
    return from.x == to.x && from.y == to.y && from.z == to.z && a->key.radius == b->key.radius &&
           a->radius_m == b->radius_m && a->air.model.floor_m == b->air.model.floor_m;
}

void lamps_light(Sitting *sitting, Lamp lamp) {
    const Scene *scene = &sitting->setting.shot->scene;
    const Subject *subject = sitting->subject;
    const float radius_m = atmosphere_planet_m(&scene->air, sitting->setting.bounds);
    const float floor_m = sitting->setting.bounds.floor_m;
    Lighting lamps = {.radius_m = radius_m,
                      .air.model = {.radius_m = radius_m + floor_m, .floor_m = floor_m},
                      .is_adrift = sitting->setting.bounds.is_adrift,
                      .key = key_of(&scene->sun, lamp),
                      .other.toward = {0, 0, 1},
                      .glow = vec3_all(1)};
    lamps.shade = subject->shade(sitting->device, subject->body, radius_m, lamps.key);
    Kit *kit = sitting->kit;
    kit->lamps_version += !lamps_match(&kit->lamps, &lamps);
    kit->lamps = lamps;
    sitting->setting.lighting = &kit->lamps;
    sitting->setting.lighting_version = kit->lamps_version;
}

Easel easel_of(const Sitting *sitting, Batch batch) {
    const Shot *shot = sitting->setting.shot;
    const SceneStyle *keys = &shot->scene.style;
    const Bounds bounds = sitting->setting.bounds;
    const bool is_model = shot->scene.ground.diorama;
    const Vec3 middle_m = vec3(0, 0, 0.5f * (bounds.floor_m + bounds.top_m));
    return (Easel){.film = *sitting->film,
                   .batch = batch,
                   .camera = *sitting->setting.camera,
                   .toward_key = sitting->setting.lighting->key.toward,
                   .gain = math_exp2(shot->scene.exposure),
                   .near_m = vec3_length(vec3_sub(shot->camera.position_m, middle_m)),
                   .haze_per_m = is_model || bounds.is_adrift ? 0 : keys->haze / bounds.extent_m,
                   .backdrop = vec3_from(keys->backdrop),
                   .sky = vec3_from(keys->sky),
                   .floor = is_model ? (uint32_t)OBJECT_FLOOR : OBJECT_SKY};
}

void beams_broaden(const Sitting *sitting, Batch batch) {
    RUN_GRID(sitting->device, flat_broaden, batch.width, batch.rows, .beams = batch.beams,
             .factor = BROADER);
}
