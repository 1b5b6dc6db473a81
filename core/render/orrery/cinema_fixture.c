/* Reads the scene, and stands in for the renderer. */
#include "render/orrery/cinema_fixture.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "render/orrery/credits.h"

enum { PIXELS = TEST_CINEMA_WIDTH * TEST_CINEMA_HEIGHT };

static bool scene_take(TestCinema *test, const char *bodies, const char *scene, Error *error) {
    *test = (TestCinema){0};
    test_system_open(&test->world, "%s, 'scene': {%s}", bodies, scene);
    const Preset *preset = &test->world.preset;
    return scene_read(&preset->draft.json, preset->draft.root, &test->scene, error) &&
           outlook_read(&test->outlook, preset, &test->scene, &test->world.charter, error);
}

void test_cinema_open(TestCinema *test, const char *bodies, const char *scene) {
    Error error;
    assert_ok(scene_take(test, bodies, scene, &error), error);
    test->cinema = cinema_begin(test->world.device, test->world.system, &test->scene,
                                &test->outlook, TEST_CINEMA_WIDTH, TEST_CINEMA_HEIGHT);
}

void test_cinema_close(TestCinema *test) {
    cinema_end(test->cinema);
    test_system_close(&test->world);
}

const char *test_cinema_refusal(const char *bodies, const char *scene) {
    static Error error;
    TestCinema test;
    assert_false(scene_take(&test, bodies, scene, &error));
    test_cinema_close(&test);
    return error.message;
}

void test_cinema_seek(TestCinema *test, int frame) {
    Error error;
    assert_ok(cinema_seek(test->cinema, frame, true, &test->viewpoint, &error), error);
}

Vec3d test_cinema_place(const TestCinema *test, Vec3d at) {
    const Perspective perspective =
        perspective_of(&test->viewpoint, (Print){NULL, TEST_CINEMA_WIDTH, TEST_CINEMA_HEIGHT});
    const Vec3d seen = perspective_seen(&perspective, at);
    const Dot dot = perspective_dot(&perspective, seen);
    return vec3d((double)dot.x, (double)dot.y, seen.y);
}

Vec3d test_cinema_body(const TestCinema *test, int body) {
    return test_cinema_place(test, actor_state(test->world.system, actor_of_body(body)).at);
}

Vec3 *test_cinema_draw(TestCinema *test, int frame, float depth, bool is_sharp) {
    Device *device = test->world.device;
    test_cinema_seek(test, frame);
    const int mark = device_mark(device);
    uint32_t word;
    memcpy(&word, &depth, sizeof word);
    float *depths = DEVICE_NEW(device, float, PIXELS);
    device_fill(device, depths, word, PIXELS);
    const Overlay overlay = {
        .print = {device_alloc_zeros(device, 3 * PIXELS), TEST_CINEMA_WIDTH, TEST_CINEMA_HEIGHT},
        .depths = depths,
        .depth_width = TEST_CINEMA_WIDTH,
        .depth_height = TEST_CINEMA_HEIGHT,
        .unit_m = 1,
        .is_sharp = is_sharp};
    cinema_annotate(test->cinema, &overlay);
    Vec3 *pixels = test_download(device, overlay.print.pixels, PIXELS * sizeof *pixels);
    device_release(device, mark);
    return pixels;
}
