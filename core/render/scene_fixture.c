/* Builds the scenes and heightfields that tests ask for. */
#include "render/scene_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/ground/pyramid.h"

#include <stdlib.h>

bool test_scene_read(const char *members, Scene *scene, Error *error) {
    Json json = {0};
    char *text = text_new("{\"scene\": {%s}}", members);
    cJSON *root = json_parse(&json, "test.json", text, strlen(text), error);
    const bool read = root && scene_read(&json, root, scene, error);
    cJSON_Delete(root);
    json_free(&json);
    free(text);
    return read;
}

Scene test_scene(const char *members) {
    Error error;
    Scene scene = {0};
    assert_ok(test_scene_read(members, &scene, &error), error);
    return scene;
}

Heightfield test_heightfield_copy(Device *device, Heightfield field) {
    const size_t nodes = (size_t)field.level_start[field.levels - 1] + 1;
    const size_t cells = (size_t)grid_cells(field.grid);
    field.heights = test_download(device, field.heights, sizeof(float) * cells);
    field.maxima = test_download(device, field.maxima, sizeof(float) * nodes);
    return field;
}

Heightfield test_heightfield(Grid grid, Landform *landform) {
    Device *device = test_device_open(16 << 20);
    const Terrain terrain = test_landform(device, grid, landform);
    const Heightfield field =
        test_heightfield_copy(device, pyramid_build(device, grid, terrain.fields[FIELD_HEIGHT]));
    test_device_close(device);
    return field;
}

void test_heightfield_free(Heightfield *field) {
    free((void *)field->heights);
    free((void *)field->maxima);
}

static double gap_m(TestSurface *surface, const void *body, double radius_m, Ray ray, double t) {
    const double x = (double)ray.origin_m.x + t * (double)ray.direction.x;
    const double y = (double)ray.origin_m.y + t * (double)ray.direction.y;
    const double z = (double)ray.origin_m.z + t * (double)ray.direction.z + radius_m;
    return sqrt(x * x + y * y + z * z) - radius_m - (double)surface(body, (float)x, (float)y);
}

bool test_hit_is_first(TestSurface *surface, const void *body, float radius_m, Ray ray, float hit_m,
                       float far_m, float within_m) {
    const int steps = 2000;
    const double end_m = (double)minf(hit_m, far_m);
    for (int n = 0; hit_m > 0 && n < steps; n++) {
        assert_between(gap_m(surface, body, (double)radius_m, ray, end_m * n / steps), -within_m,
                       1e9);
    }
    if (hit_m <= far_m) {
        assert_between(gap_m(surface, body, (double)radius_m, ray, end_m),
                       hit_m > 0 ? -within_m : -1e9f, within_m);
    }
    return hit_m > 0 && hit_m <= far_m;
}
