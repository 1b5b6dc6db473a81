/* Lights a shot, takes its beams through the subject's tracer, and develops the film. */
#include "render/studio.h"

#include "render/air/atmosphere.h"
#include "render/film/meter.h"

enum { PROBE_SIDE = 64 };

Studio studio_new(Device *device, const Scene *scene, Frame frame) {
    return (Studio){.device = device, .frame = frame, .photo = photo_new(device, scene)};
}

void studio_drape(Studio *studio, const Terrain *terrain, const Colors *colors) {
    (void)studio, (void)terrain, (void)colors;
}

static Film film_scaled(const Studio *studio, float scale, int samples) {
    return film_new(studio->device, maxi((int)((float)studio->frame.width * scale + 0.5f), 1),
                    maxi((int)((float)studio->frame.height * scale + 0.5f), 1), samples);
}

/* The same view, in world space and with the film's pixels. */
static Camera camera_for(const Shot *shot, const Subject *subject, const Film *film) {
    Camera camera = shot->camera;
    camera.position_m =
        globe_place(atmosphere_planet_m(&shot->scene.air, subject->bounds), camera.position_m);
    camera.pixel *=
        (float)maxi(camera.width, camera.height) / (float)maxi(film->width, film->height);
    camera.width = film->width;
    camera.height = film->height;
    return camera;
}

/* Returns the luminance of a grey card. */
static float expose(Studio *studio, const Subject *subject, const Shot *shot, const Film *film) {
    Device *device = studio->device;
    const int mark = device_mark(device);
    const Camera camera = camera_for(shot, subject, film);
    Setting setting = {.shot = shot, .camera = &camera};
    device_step(device, "light");
    photo_light(device, &studio->photo, subject, &setting);
    subject->prepare(device, subject->body, &setting);
    const float incident = photo_incident(device, &studio->photo, subject->bounds);

    device_step(device, "frame");
    Batch batch = film_batch_new(device, film);
    photo_begin(device, &studio->photo, &setting, subject->bounds, batch.width * batch.rows);
    while (film_next_batch(film, &batch)) {
        film_send(device, film, &camera, batch);
        subject->trace(device, subject->body, &setting, batch);
        film_note(device, film, batch);
        photo_expose(device, &studio->photo, subject, &setting, batch, film);
    }
    device_release(device, mark);
    return incident;
}

float studio_meter(Studio *studio, const Subject *subject, const Shot *shot) {
    if (!isnan(shot->scene.film.ev100)) {
        return 0;
    }
    const int mark = device_mark(studio->device);
    const float longer = (float)maxi(studio->frame.width, studio->frame.height);
    const Film probe = film_scaled(studio, PROBE_SIDE / longer, 1);
    const float bias = meter_bias(studio->device, &probe, expose(studio, subject, shot, &probe));
    device_release(studio->device, mark);
    return bias;
}

Negative studio_shoot(Studio *studio, const Subject *subject, const Shot *shot, float bias) {
    const Frame *frame = &studio->frame;
    const Film film = film_scaled(studio, frame->scale > 0 ? frame->scale : 1, frame->samples);
    return (Negative){film, meter_tone(&shot->scene, expose(studio, subject, shot, &film), bias)};
}

Print studio_print(const Studio *studio, const Negative *negative) {
    return print_enlarged(studio->device,
                          develop_print(studio->device, &negative->film, negative->tone),
                          studio->frame.width, studio->frame.height, false);
}

uint8_t *studio_levels(const Studio *studio, Print print) {
    return print_levels(studio->device, print, true);
}

void studio_planes(const Studio *studio, const Negative *negative, float *planes[FILM_PLANES]) {
    const Print light = print_enlarged(
        studio->device, develop_linear(studio->device, &negative->film, negative->tone),
        studio->frame.width, studio->frame.height, false);
    develop_planes(studio->device, &negative->film, light, planes);
}
