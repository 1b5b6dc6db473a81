/* Sets an orrery up as a job does. */
#include "render/orrery/orrery_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "render/system_scene.h"

#include <stdlib.h>

_Static_assert(sizeof(TestPlanes) == sizeof(float) * ORRERY_PLANES * TEST_ORRERY_PIXELS,
               "it has every plane");

void test_orrery_open(TestOrrery *test, const char *keys) {
    TestSystem *world = &test->world;
    test_system_open(world, "%s", keys);
    system_end(world->system);
    world->system = system_begin(world->device, &world->charter);
    const Draft *draft = &world->preset.draft;
    Error error;
    system_scene_complete(draft->root);
    assert_ok(
        scene_read(&draft->json, draft->root, &test->scene, &error) &&
            system_scene_check(&world->preset, &test->scene, &world->charter, true, &error) &&
            outlook_read(&test->outlook, &world->preset, &test->scene, &world->charter, &error),
        error);
    test->scene.film.glare = test->scene.film.night = test->scene.stars.brightness = 0;
    test->orrery =
        orrery_begin(world->device, world->system, &test->scene, &test->outlook,
                     (Frame){.width = TEST_ORRERY_SIDE, .height = TEST_ORRERY_SIDE, .samples = 1});
}

void test_orrery_close(TestOrrery *test) {
    orrery_end(test->orrery);
    test_system_close(&test->world);
}

void test_orrery_shoot(TestOrrery *test, int frame, TestPlanes *planes) {
    Device *device = test->world.device;
    const int mark = device_mark(device);
    const size_t bytes = sizeof planes->red;
    Negative negative;
    Error error;
    float *on_device[ORRERY_PLANES];
    assert_ok(orrery_shoot(test->orrery, frame, &negative, &error), error);
    orrery_planes(test->orrery, &negative, on_device);
    for (size_t p = 0; p < ORRERY_PLANES; p++) {
        device_download(device, (char *)planes + p * bytes, on_device[p], bytes);
    }
    device_release(device, mark);
    assert_ok(device_finish(device, &error), error);
    for (int i = 0; i < TEST_ORRERY_PIXELS; i++) {
        assert_between(planes->red[i] + planes->green[i] + planes->blue[i], 0, 1e9);
    }
}

void test_orrery_still(TestPlanes *planes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *keys = text_new_from(format, arguments);
    va_end(arguments);
    TestOrrery test;
    test_orrery_open(&test, keys);
    test_orrery_shoot(&test, 0, planes);
    test_orrery_close(&test);
    free(keys);
}

int test_planes_count(const TestPlanes *planes, int object) {
    int count = 0;
    for (int i = 0; i < TEST_ORRERY_PIXELS; i++) {
        count += planes->object[i] == (float)object;
    }
    return count;
}
