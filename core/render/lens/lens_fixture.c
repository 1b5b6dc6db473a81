/* Calls the subject as the studio does. */
#include "render/lens/lens_fixture.h"

#include "base/memory.h"
#include "device/device_fixture.h"

#include <stdlib.h>

TestLens *test_lens_new(const char *text) {
    const float ground_m = -1e7f;
    const float radius_m = 1e8f;
    TestLens *test = memory_new(1, sizeof *test);
    test_volume_open(&test->world, text, 24 << 20);
    test->story = (Story){.volume = &test->world.volume, .script = &test->script};
    test->lens = lens_new(&test->story);
    test->lighting = (Lighting){.radius_m = radius_m,
                                .air.model = {.radius_m = radius_m + ground_m, .floor_m = ground_m},
                                .key = {{0, 0, 1}, 0.005f, vec3_all(MATH_PI)}};
    test->camera = (Camera){.position_m = {0, 0, 1e6f}, .pixel = 1e-4f};
    test->samples = 1;
    return test;
}

TestLens *test_lens_solved(const char *text) {
    TestLens *test = test_lens_new(text);
    volume_weigh(&test->world.volume);
    volume_solve(&test->world.volume);
    return test;
}

void test_lens_free(TestLens *test) {
    test_volume_close(&test->world);
    free(test);
}

void test_lens_add_beads(TestLens *test, const Bead *beads, int count) {
    test->story.beads = test_upload(test->world.device, beads, (size_t)count * sizeof *beads);
    test->script.mover_count = count;
}

Beam test_beam(const TestLens *test, Vec3 from_m, Vec3 direction) {
    return (Beam){from_m, 0, vec3_unit(direction), test->camera.pixel};
}

Surface *test_lens_trace(TestLens *test, Beam *beams, int count) {
    Device *device = test->world.device;
    const int mark = device_mark(device);
    const Subject subject = lens_subject(&test->lens);
    const Setting setting = {
        .camera = &test->camera, .lighting = &test->lighting, .is_plain = test->is_plain};
    const size_t bytes = (size_t)count * sizeof *beams;
    subject.prepare(device, subject.body, &setting);
    const Batch batch = {.beams = test_upload(device, beams, bytes),
                         .surfaces = device_alloc_zeros(device, count * (int)(sizeof(Surface) / 4)),
                         .width = count,
                         .rows = 1,
                         .samples = test->samples};
    subject.trace(device, subject.body, &setting, batch);
    device_download(device, beams, batch.beams, bytes);
    Surface *surfaces = test_download(device, batch.surfaces, (size_t)count * sizeof *surfaces);
    device_release(device, mark);
    return surfaces;
}

Surface test_lens_look(TestLens *test, Vec3 from_m, Vec3 at_m) {
    Beam beam = test_beam(test, from_m, vec3_sub(at_m, from_m));
    Surface *surfaces = test_lens_trace(test, &beam, 1);
    const Surface surface = surfaces[0];
    free(surfaces);
    return surface;
}
