/* The style clay: a matte sculpture under a broad lamp. */
#include "render/styles/clay_kernel.h"
#include "render/styles/lamps.h"

static void light(Sitting *sitting) {
    lamps_light(sitting, (Lamp){.lowest_deg = 8, .least_radius_deg = 7});
}

static void expose(const Sitting *sitting, Batch batch) {
    RUN_GRID(sitting->device, clay_shade, batch.width, batch.rows,
             .easel = easel_of(sitting, batch),
             .albedo = vec3_from(sitting->setting.shot->scene.style.clay));
}

const Style CLAY_STYLE = {
    .name = "clay", .is_plain = true, .is_dithered = true, .light = light, .expose = expose};
