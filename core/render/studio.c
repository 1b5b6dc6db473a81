/* Has the style light a shot, takes its beams through the subject's tracer, and develops the film.
 */
#include "render/studio.h"

#include "render/air/atmosphere.h"
#include "render/film/meter.h"

enum { PROBE_SIDE = 64, SURVEY_SIDE = 256 };

/* The width of the ground that sets a planet's legend. */
static const double SURVEY_LEAST_M = 5000;
static const double SURVEY_IN_HEIGHTS = 20;

static const float SHELL_MOST_BIAS = 0.3f;

Studio studio_new(Device *device, const Scene *scene, Frame frame) {
    frame.style = style_chosen(frame.style, scene);
    Studio studio = {.device = device, .frame = frame};
    if (frame.style.style->open) {
        frame.style.style->open(device, &studio.kit, scene);
    }
    return studio;
}

static const Style *style_of(const Studio *studio) {
    return studio->frame.style.style;
}

void studio_drape(Studio *studio, const Terrain *terrain, const Colors *colors) {
    if (style_of(studio)->drape) {
        const DrapeRequest request = {.device = studio->device,
                                      .terrain = terrain,
                                      .colors = colors,
                                      .map = studio->frame.style.map};
        device_step(studio->device, "drape");
        style_of(studio)->drape(&request, &studio->kit.drape);
    }
}

void studio_drape_planet(Studio *studio, const Planet *planet, const Shot *shot) {
    if (!style_of(studio)->drape) {
        return;
    }
    Device *device = studio->device;
    device_step(device, "drape");
    const double width_m =
        mind(SURVEY_LEAST_M + SURVEY_IN_HEIGHTS * (shot->stance.eye_m - shot->stance.ground_m),
             3 * planet->body.radius_m);
    const float cell_m = (float)(width_m / SURVEY_SIDE);
    const Terrain terrain = terrain_new(
        device,
        (Grid){.width = SURVEY_SIDE, .height = SURVEY_SIDE, .cell_x_m = cell_m, .cell_y_m = cell_m},
        false);
    const DrapeRequest request = {
        .device = device,
        .terrain = &terrain,
        .map = studio->frame.style.map,
        .planet = planet,
        .survey = layout_of_patch(shot->stance.basis, (double)cell_m, SURVEY_SIDE, SURVEY_SIDE)};
    planet_sample(planet, request.survey,
                  &(Harvest){.shape[SHAPE_HEIGHT] = terrain.fields[FIELD_HEIGHT]});
    style_of(studio)->drape(&request, &studio->kit.drape);
}

static Film film_scaled(const Studio *studio, float scale, int samples) {
    return film_new(studio->device, maxi((int)((float)studio->frame.width * scale + 0.5f), 1),
                    maxi((int)((float)studio->frame.height * scale + 0.5f), 1), samples);
}

/* The side of the style's own pixels, or 0 if it has none or the frame has a scale. */
static int pixel_size(const Studio *studio, const Shot *shot) {
    const Frame *frame = &studio->frame;
    return style_of(studio)->pixel_size && frame->scale <= 0
               ? style_of(studio)->pixel_size(&shot->scene.style, frame->width, frame->height)
               : 0;
}

static Film film_for(const Studio *studio, int size) {
    const Frame *frame = &studio->frame;
    const int samples = style_of(studio)->is_sharp ? 1 : frame->samples;
    return size ? film_new(studio->device, (frame->width + size - 1) / size,
                           (frame->height + size - 1) / size, samples)
                : film_scaled(studio, frame->scale > 0 ? frame->scale : 1, samples);
}

/* The same view, in world space and with the film's pixels. */
static Camera camera_for(const Shot *shot, Bounds bounds, const Film *film) {
    Camera camera = shot->camera;
    if (!bounds.is_adrift) {
        camera.position_m =
            globe_place(atmosphere_planet_m(&shot->scene.air, bounds), camera.position_m);
    }
    camera.pixel *=
        (float)maxi(camera.width, camera.height) / (float)maxi(film->width, film->height);
    camera.width = film->width;
    camera.height = film->height;
    return camera;
}

Bounds bounds_shown(const Subject *subject, const Shot *shot) {
    Bounds bounds = shot->scene.ground.diorama ? subject->diorama_bounds : subject->bounds;
    if (bounds.planet_m > 0) {
        const float over_m = (float)(shot->stance.eye_m - shot->stance.ground_m);
        bounds.extent_m += 2 * sqrtf(over_m * (2 * bounds.planet_m + over_m));
    }
    return bounds;
}

/* Returns the luminance of a grey card. */
static float expose(Studio *studio, const Subject *subject, const Shot *shot, const Film *film) {
    Device *device = studio->device;
    const Style *style = style_of(studio);
    const int mark = device_mark(device);
    const Bounds bounds = bounds_shown(subject, shot);
    const Camera camera = camera_for(shot, bounds, film);
    Sitting sitting = {.device = device,
                       .kit = &studio->kit,
                       .subject = subject,
                       .setting = {.shot = shot,
                                   .circulation = subject->circulation,
                                   .bounds = bounds,
                                   .camera = &camera,
                                   .is_plain = style->is_plain},
                       .film = film};
    device_step(device, "light");
    style->light(&sitting);
    subject->prepare(device, subject->body, &sitting.setting);

    device_step(device, "frame");
    Batch batch = film_batch_new(device, film, bounds.is_adrift && style->is_metered);
    if (style->begin) {
        style->begin(&sitting, batch.width * batch.rows);
    }
    while (film_next_batch(film, &batch)) {
        const Batch sent = film_batch_widened(batch);
        film_send(device, film, &camera, sent);
        if (style->aim) {
            style->aim(&sitting, sent);
        }
        subject->trace(device, subject->body, &sitting.setting, sent);
        film_note(device, film, batch);
        style->expose(&sitting, batch);
    }
    if (style->finish) {
        style->finish(&sitting);
    }
    device_release(device, mark);
    return sitting.incident;
}

float studio_meter(Studio *studio, const Subject *subject, const Shot *shot) {
    if (!style_of(studio)->is_metered || !isnan(shot->scene.film.ev100)) {
        return 0;
    }
    const int mark = device_mark(studio->device);
    const float longer = (float)maxi(studio->frame.width, studio->frame.height);
    const Film probe = film_scaled(studio, PROBE_SIDE / longer, 1);
    /* Stars that follow the exposure have no say in it. */
    Shot metered = *shot;
    metered.scene.stars.brightness *= shot->scene.film.night > 0 ? 0.0f : 1.0f;
    const float bias = meter_bias(studio->device, &probe, expose(studio, subject, &metered, &probe),
                                  subject->bounds);
    device_release(studio->device, mark);
    /* From outside, a shell's faint limb would pass for dark ground, and wash the rest out. */
    const float outside = shot->scene.air.kind == AIR_NONE ? 0 : shot->stance.shell.outside;
    return bias - outside * maxf(bias - SHELL_MOST_BIAS, 0);
}

Negative studio_load(const Studio *studio, const Shot *shot) {
    const int size = pixel_size(studio, shot);
    return (Negative){.film = film_for(studio, size),
                      .pixel_size = size,
                      .tone.gain = 1,
                      .has_legend = style_of(studio)->drape && shot->scene.style.legend,
                      .basis = shot->stance.basis};
}

Negative studio_shoot(Studio *studio, const Subject *subject, const Shot *shot, float bias) {
    Negative negative = studio_load(studio, shot);
    const float incident = expose(studio, subject, shot, &negative.film);
    if (style_of(studio)->is_metered) {
        negative.tone = meter_tone(&shot->scene, incident, bias);
    }
    negative.is_turned = subject->bounds.is_adrift;
    return negative;
}

/* The style's own pixels are all of one size, so the last may be cut short. */
static Print enlarged(const Studio *studio, Print print, int size) {
    Device *device = studio->device;
    const Frame *frame = &studio->frame;
    if (size && (frame->width % size || frame->height % size)) {
        const Print cut = print_new(device, frame->width, frame->height);
        draw_picture(device, cut, 0, 0,
                     print_enlarged(device, print, size * print.width, size * print.height, true),
                     NULL);
        return cut;
    }
    return print_enlarged(device, print, frame->width, frame->height, style_of(studio)->is_sharp);
}

Print studio_develop(const Studio *studio, const Negative *negative) {
    if (style_of(studio)->is_metered) {
        return develop_print(studio->device, &negative->film, negative->tone);
    }
    const Print print = develop_linear(studio->device, &negative->film, negative->tone);
    draw_encode(studio->device, print);
    return print;
}

Print studio_mount(const Studio *studio, const Negative *negative, Print developed) {
    const Print print = enlarged(studio, developed, negative->pixel_size);
    if (negative->has_legend) {
        draw_legend(studio->device, print, &studio->kit.drape.legend);
    }
    return print;
}

Print studio_print(const Studio *studio, const Negative *negative) {
    return studio_mount(studio, negative, studio_develop(studio, negative));
}

uint8_t *studio_levels(const Studio *studio, Print print) {
    return print_levels(studio->device, print, style_of(studio)->is_dithered);
}

void studio_planes(const Studio *studio, const Negative *negative, float *planes[FILM_PLANES]) {
    const Print light = print_enlarged(
        studio->device, develop_linear(studio->device, &negative->film, negative->tone),
        studio->frame.width, studio->frame.height, style_of(studio)->is_sharp);
    const Film film = negative->is_turned
                          ? film_turned(studio->device, negative->film, &negative->basis)
                          : negative->film;
    develop_planes(studio->device, &film, light, planes);
}
