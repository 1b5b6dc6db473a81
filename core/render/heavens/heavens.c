/* Places the sun, the moon and the stars. */
#include "render/heavens/heavens.h"

#include "render/heavens/heavens_kernel.h"

static const float SUN_LUX = 128000;

void heavens_settle(Scene *scene) {
    (void)scene;
}

Heavens heavens_new(Device *device, const Scene *scene) {
    (void)device, (void)scene;
    return (Heavens){0};
}

void heavens_prepare(Device *device, Heavens *heavens, const Shot *shot) {
    (void)device;
    const SceneSun *sun = &shot->scene.sun;
    const float glow = shot->scene.stars.glow_cd_m2;
    heavens->luminaries =
        (Luminaries){.sun = {vec3_bearing(sun->azimuth_deg * RADIANS_PER_DEGREE,
                                          sun->elevation_deg * RADIANS_PER_DEGREE),
                             0.5f * sun->diameter_deg * RADIANS_PER_DEGREE, vec3_all(SUN_LUX)},
                     .moon = {{0, 0, -1}, 0.0045f, {0, 0, 0}},
                     .glow = vec3_all(isnan(glow) ? 2e-4f : glow)};
}

void heavens_trace(Device *device, const Heavens *heavens, Batch batch, Vec3 *backdrops) {
    RUN_GRID(device, heavens_look, batch.width, batch.rows, .backdrops = backdrops, .batch = batch,
             .sun = heavens->luminaries.sun, .glow = heavens->luminaries.glow);
}
