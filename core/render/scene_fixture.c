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

Heightfield test_heightfield(Grid grid, Landform *landform) {
    Device *device = test_device_open(16 << 20);
    const Terrain terrain = test_landform(device, grid, landform);
    Heightfield field = pyramid_build(device, grid, terrain.fields[FIELD_HEIGHT]);
    const int nodes = field.level_start[field.levels - 1] + 1;
    field.heights = test_download(device, field.heights, sizeof(float) * (size_t)grid_cells(grid));
    field.maxima = test_download(device, field.maxima, sizeof(float) * (size_t)nodes);
    test_device_close(device);
    return field;
}

void test_heightfield_free(Heightfield *field) {
    free((void *)field->heights);
    free((void *)field->maxima);
}
