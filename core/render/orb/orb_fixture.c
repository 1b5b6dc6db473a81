/* Sets a production up as a job does. */
#include "render/orb/orb_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/planet_scene.h"

#include <stdlib.h>

TestFilm *test_film_new(Frame frame, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    TestFilm *film = memory_new(1, sizeof *film);
    film->world = test_planet_new("%s", text);
    film->frame = frame;
    free(text);
    Draft *draft = &film->world->preset.draft;
    Error error;
    planet_scene_complete(draft->root, &film->world->planet.body, (Standpoint){0});
    assert_ok(scene_read(&draft->json, draft->root, &film->scene, &error), error);
    production_begin_on_planet(&film->production, &film->world->planet, &film->scene, frame);
    return film;
}

void test_film_free(TestFilm *film) {
    production_end(&film->production);
    test_planet_free(film->world);
    free(film);
}

TestView test_production_shoot(Production *production, int frame) {
    Device *device = production_studio(production)->device;
    const int mark = device_mark(device);
    const Negative negative = production_shoot(production, frame);
    const size_t count = (size_t)negative.film.width * (size_t)negative.film.height;
    const TestView view = {
        .count = (int)count,
        .light = test_download(device, negative.film.light, count * sizeof(Vec3)),
        .depths_m = test_download(device, negative.film.depths_m, count * sizeof(float)),
        .objects = test_download(device, negative.film.objects, count * sizeof(uint32_t)),
        .tiles = production->orb.list.count};
    for (int i = 0; i < view.count; i++) {
        view.light[i] =
            vec3_scale(view.light[i], negative.tone.gain / (float)negative.film.samples);
        assert_between(luminance_of(view.light[i]), 0, 1e9);
    }
    device_release(device, mark);
    return view;
}

TestView test_film_shoot(TestFilm *film, int frame) {
    return test_production_shoot(&film->production, frame);
}

void test_view_free(TestView view) {
    free(view.light);
    free(view.depths_m);
    free(view.objects);
}

double test_views_apart(TestView a, TestView b) {
    double apart = 0;
    double sum = 0;
    for (int i = 0; i < a.count; i++) {
        if (a.objects[i] == b.objects[i]) {
            apart += fabs((double)(luminance_of(a.light[i]) - luminance_of(b.light[i])));
        }
        sum += (double)luminance_of(a.light[i]);
    }
    return apart / sum;
}
