/* Runs presets as a job does, but keeps the result in memory. */
#include "terrain/terrain_fixture.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "stack/merge.h"
#include "stack/stack.h"
#include "terrain/catalog.h"

#include <stdio.h>
#include <stdlib.h>

Terrain test_terrain_fetch(Device *device, const Terrain *terrain) {
    Terrain copy = {.grid = terrain->grid, .has_history = terrain->has_history};
    for (int f = 0; f < FIELD_COUNT; f++) {
        copy.fields[f] = test_download(device, terrain->fields[f],
                                       sizeof(float) * (size_t)grid_cells(copy.grid));
        for (int i = 0; i < grid_cells(copy.grid); i++) {
            assert_between(copy.fields[f][i], f == FIELD_HEIGHT ? -1e30 : 0, 1e30);
        }
    }
    return copy;
}

Terrain test_terrain_build(const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Error error;
    Preset preset = {0};
    Draft *draft = &preset.draft;
    draft->root = json_parse(&draft->json, "test", text, strlen(text), &error);
    assert_ok(draft->root &&
                  layers_name(&draft->json, json_member(draft->root, "layers"), &error) &&
                  preset_resolve(&preset, &TERRAIN_CATALOG, (SizeRequest){0}, &error),
              error);

    Device *planner = device_open_planner();
    stack_evaluate(planner, &preset);
    Device *device = test_device_open(device_record(planner).used.peak_bytes);
    device_close(planner);
    const Terrain terrain = stack_evaluate(device, &preset);
    const Terrain copy = test_terrain_fetch(device, &terrain);
    test_device_close(device);
    preset_free(&preset);
    return copy;
}

void test_terrain_free(Terrain *terrain) {
    for (int f = 0; f < FIELD_COUNT; f++) {
        free(terrain->fields[f]);
    }
}

double test_volume(const Terrain *terrain, Field field) {
    double sum = 0;
    for (int i = 0; i < grid_cells(terrain->grid); i++) {
        sum += (double)terrain->fields[field][i];
    }
    return sum * (double)terrain->grid.cell_x_m * (double)terrain->grid.cell_y_m;
}

double test_greatest_change(const Terrain *a, const Terrain *b) {
    assert_int_equal(grid_cells(a->grid), grid_cells(b->grid));
    double most = 0;
    for (int i = 0; i < grid_cells(a->grid); i++) {
        most = fmax(most,
                    fabs((double)a->fields[FIELD_HEIGHT][i] - (double)b->fields[FIELD_HEIGHT][i]));
    }
    return most;
}
