/* The style retro: cel shading, with outlines in ink. */
#include "render/styles/lamps.h"
#include "render/styles/retro_kernel.h"

enum { PIXELS_FOR_EACH_OF_INK = 900 };

static void light(Sitting *sitting) {
    lamps_light(sitting, (Lamp){.lowest_deg = 8});
}

static void expose(const Sitting *sitting, Batch batch) {
    RUN_GRID(sitting->device, retro_shade, batch.width, batch.rows,
             .easel = easel_of(sitting, batch),
             .levels = sitting->setting.shot->scene.style.levels);
}

static void finish(const Sitting *sitting) {
    const Film *film = sitting->film;
    RUN_GRID(sitting->device, retro_paint, film->width, film->height, .film = *film,
             .ink_pixels = maxi(maxi(film->width, film->height) / PIXELS_FOR_EACH_OF_INK, 1));
}

const Style RETRO_STYLE = {.name = "retro",
                           .is_plain = true,
                           .is_sharp = true,
                           .light = light,
                           .aim = beams_broaden,
                           .expose = expose,
                           .finish = finish};
