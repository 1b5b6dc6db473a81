/* Takes one shot of a terrain. */
#include "render/render.h"

Shot render_shot(Device *device, const Landmass *landmass, const Scene *scene, Frame frame) {
    Shot shot = {.scene = *scene};
    style_stage(frame.style, &shot.scene);
    heavens_settle(&shot.scene);
    const Framing framing =
        landmass_frame(device, landmass, &shot.scene, frame.width, frame.height);
    SceneSun *sun = &shot.scene.sun;
    const Vec3 toward = framing.toward_sun;
    if (isnan(sun->azimuth_deg)) {
        sun->azimuth_deg = math_atan2(toward.x, toward.y) / RADIANS_PER_DEGREE;
    }
    if (isnan(sun->elevation_deg)) {
        sun->elevation_deg = math_asin(toward.z) / RADIANS_PER_DEGREE;
    }
    shot.camera = framing.camera;
    return shot;
}

const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame) {
    Landmass landmass = landmass_new(device, terrain, colors);
    const Subject subject = landmass_subject(&landmass);
    const Shot shot = render_shot(device, &landmass, scene, frame);
    Studio studio = studio_new(device, &shot.scene, frame);
    studio_drape(&studio, terrain, colors);
    const float bias = studio_meter(&studio, &subject, &shot);
    const Negative negative = studio_shoot(&studio, &subject, &shot, bias);
    return studio_levels(&studio, studio_print(&studio, &negative));
}
