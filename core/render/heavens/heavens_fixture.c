/* Sends a beam through the middle of each pixel, and lets it meet nothing. */
#include "render/heavens/heavens_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

Scene test_sky_scene(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *members = text_new_from(format, arguments);
    va_end(arguments);
    char *text = text_new("{'scene': {%s}}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Json json = {0};
    Error error;
    Scene scene = {0};
    cJSON *root = json_parse(&json, "test.json", text, strlen(text), &error);
    assert_ok(root && scene_read(&json, root, &scene, &error), error);
    cJSON_Delete(root);
    json_free(&json);
    free(text);
    free(members);
    heavens_settle(&scene, NAN);
    scene.sun.azimuth_deg = isnan(scene.sun.azimuth_deg) ? 0 : scene.sun.azimuth_deg;
    scene.sun.elevation_deg = isnan(scene.sun.elevation_deg) ? -90 : scene.sun.elevation_deg;
    return scene;
}

static Camera camera_aimed(TestAim aim, int side) {
    return camera_new(vec3(0, 0, aim.height_m), aim.azimuth_deg * RADIANS_PER_DEGREE,
                      aim.elevation_deg * RADIANS_PER_DEGREE, aim.fov_deg * RADIANS_PER_DEGREE,
                      side, side);
}

Vec3 test_sky_direction(const TestSky *sky, int pixel) {
    const int row = pixel / sky->camera.width;
    return camera_ray(&sky->camera, (float)(pixel % sky->camera.width) + 0.5f, (float)row + 0.5f)
        .direction;
}

TestSky test_sky_again(Device *device, Heavens *heavens, const Scene *scene, TestAim aim) {
    const Shot shot = {.scene = *scene,
                       .camera = camera_aimed(aim, aim.side * maxi(aim.shrink, 1)),
                       .time_s = aim.time_s};
    heavens_prepare(device, heavens, &shot);
    TestSky sky = {.camera = camera_aimed(aim, aim.side), .luminaries = heavens->luminaries};
    const size_t count = (size_t)aim.side * (size_t)aim.side;
    Beam *beams = memory_new(count, sizeof *beams);
    Surface *surfaces = memory_new(count, sizeof *surfaces);
    for (size_t i = 0; i < count; i++) {
        beams[i].direction = test_sky_direction(&sky, (int)i);
        beams[i].spread = sky.camera.pixel * (aim.spread > 0 ? aim.spread : 1);
        surfaces[i].distance_m = SURFACE_NONE;
    }
    const int mark = device_mark(device);
    Batch batch = {.width = aim.side, .rows = aim.side, .samples = 1, .mirrored = aim.mirrored};
    batch.beams = test_upload(device, beams, count * sizeof *beams);
    batch.surfaces = test_upload(device, surfaces, count * sizeof *surfaces);
    Vec3 *backdrops = DEVICE_NEW(device, Vec3, count);
    heavens_trace(device, heavens, batch, backdrops);
    sky.pixels = test_download(device, backdrops, count * sizeof *backdrops);
    device_release(device, mark);
    free(beams);
    free(surfaces);
    return sky;
}

TestSky test_sky(const Scene *scene, TestAim aim) {
    Device *device = test_device_open(32 << 20);
    Heavens heavens = heavens_new(device, scene);
    const TestSky sky = test_sky_again(device, &heavens, scene, aim);
    test_device_close(device);
    return sky;
}

Vec3 test_sky_lux(TestSky sky) {
    double sums[3] = {0};
    for (int i = 0; i < sky.camera.width * sky.camera.height; i++) {
        sums[0] += (double)sky.pixels[i].x;
        sums[1] += (double)sky.pixels[i].y;
        sums[2] += (double)sky.pixels[i].z;
    }
    free(sky.pixels);
    return vec3_scale(vec3((float)sums[0], (float)sums[1], (float)sums[2]),
                      sky.camera.pixel * sky.camera.pixel);
}
