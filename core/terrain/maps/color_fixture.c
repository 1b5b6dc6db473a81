/* Builds the terrains and colours that tests ask for. */
#include "terrain/maps/color_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "grid/voids.h"
#include "math/noise.h"
#include "terrain/catalog.h"

#include <stdlib.h>

Terrain test_landform(Device *device, Grid grid, Landform *landform) {
    const int cells = grid_cells(grid);
    float *height = memory_new((size_t)cells, sizeof *height);
    float *valid = memory_new((size_t)cells, sizeof *valid);
    bool with_voids = false;
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            const float z = landform(((float)x - 0.5f * (float)(grid.width - 1)) * grid.cell_x_m,
                                     (0.5f * (float)(grid.height - 1) - (float)y) * grid.cell_y_m);
            height[y * grid.width + x] = isnan(z) ? 0 : z;
            valid[y * grid.width + x] = isnan(z) ? 0.0f : 1.0f;
            with_voids |= isnan(z) != 0;
        }
    }
    const Terrain terrain = terrain_new(device, grid, with_voids);
    for (int f = 0; f < FIELD_COUNT; f++) {
        device_fill(device, terrain.fields[f], 0, cells);
    }
    device_upload(device, terrain.fields[FIELD_HEIGHT], height, (size_t)cells * sizeof *height);
    if (with_voids) {
        device_upload(device, terrain.valid, valid, (size_t)cells * sizeof *valid);
        voids_find_outside(device, terrain.outside, terrain.valid, grid);
    }
    free(height);
    free(valid);
    return terrain;
}

float test_mountains(float east_m, float north_m) {
    const float range = noise_perlin(1, east_m / 7000 + 0.3f, north_m / 7000 + 0.4f);
    const float ridge = fabsf(noise_perlin(2, east_m / 2500, north_m / 2500));
    return 2300 + 1700 * range - 1400 * ridge;
}

float *test_map(const char *name, Grid grid, Landform *landform) {
    Error error;
    const size_t cells = (size_t)grid_cells(grid);
    Device *device = test_device_open((1 << 20) + 128 * cells);
    const Terrain terrain = test_landform(device, grid, landform);
    const MapType *type = catalog_map(&TERRAIN_CATALOG, name, &error);
    assert_ok(type, error);
    const Colors colors = colors_usual();
    float *planes = DEVICE_NEW(device, float, 3 * cells);
    type->compute(&(MapRequest){.device = device,
                                .type = type,
                                .terrain = &terrain,
                                .colors = type->content == RASTER_COLOR ? &colors : NULL,
                                .planes = {planes, planes + cells, planes + 2 * cells}});
    float *map = test_download(device, planes, sizeof(float) * 3 * cells);
    test_device_close(device);
    return map;
}

void test_look_read(TestLook *look, const char *json_text) {
    Error error;
    char *text = text_new("{\"layers\": [], \"colors\": %s}", json_text);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    *look = (TestLook){0};
    Draft *draft = &look->preset.draft;
    draft->root = json_parse(&draft->json, "colors", text, strlen(text), &error);
    free(text);
    assert_ok(draft->root, error);
    colors_spell_out(draft->root);
    assert_ok(preset_resolve(&look->preset, &TERRAIN_CATALOG, (SizeRequest){0}, &error), error);
    assert_ok(colors_read(&look->preset, &look->colors, &error), error);
}

void test_look_free(TestLook *look) {
    colors_free(&look->colors);
    preset_free(&look->preset);
}

Colors test_colors(const char *json_text) {
    TestLook look;
    test_look_read(&look, json_text);
    const Colors colors = look.colors;
    test_look_free(&look);
    return colors;
}
