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

static bool terrain_try(Terrain *copy, Error *error, const char *format, va_list arguments) {
    char text[2048];
    assert_true(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Preset preset = {0};
    Draft *draft = &preset.draft;
    draft->root = json_parse(&draft->json, "test", text, strlen(text), error);
    const bool read = draft->root &&
                      layers_name(&draft->json, json_member(draft->root, "layers"), error) &&
                      preset_resolve(&preset, &TERRAIN_CATALOG, (SizeRequest){0}, error);
    if (read) {
        Device *planner = device_open_planner();
        stack_evaluate(planner, &preset);
        Device *device = test_device_open(device_record(planner).used.peak_bytes);
        device_close(planner);
        const Terrain terrain = stack_evaluate(device, &preset);
        *copy = test_terrain_fetch(device, &terrain);
        test_device_close(device);
    }
    preset_free(&preset);
    return read;
}

bool test_terrain_try(Terrain *terrain, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const bool read = terrain_try(terrain, error, format, arguments);
    va_end(arguments);
    return read;
}

Terrain test_terrain_build(const char *format, ...) {
    Terrain terrain = {0};
    Error error;
    va_list arguments;
    va_start(arguments, format);
    const bool read = terrain_try(&terrain, &error, format, arguments);
    va_end(arguments);
    assert_ok(read, error);
    return terrain;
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

double test_spike_m(const Terrain *terrain) {
    const int width = terrain->grid.width;
    const float *z = terrain->fields[FIELD_HEIGHT];
    float worst_m = 0;
    for (int i = width; i < grid_cells(terrain->grid) - width; i++) {
        if (i % width > 0 && i % width < width - 1) {
            const float high_m = maxf(maxf(z[i - 1], z[i + 1]), maxf(z[i - width], z[i + width]));
            const float low_m = minf(minf(z[i - 1], z[i + 1]), minf(z[i - width], z[i + width]));
            worst_m = maxf(worst_m, maxf(z[i] - high_m, low_m - z[i]));
        }
    }
    return (double)worst_m;
}

double test_bend_m(const Terrain *terrain, int line, bool row) {
    const Grid grid = terrain->grid;
    const float *z = terrain->fields[FIELD_HEIGHT];
    const int length = row ? grid.width : grid.height;
    double sum_m = 0;
    for (int i = 0; i < length; i++) {
        const int x = row ? i : line;
        const int y = row ? line : i;
        sum_m +=
            (double)fabsf(z[grid_index(grid, x - !row, y - row)] - 2 * z[grid_index(grid, x, y)] +
                          z[grid_index(grid, x + !row, y + row)]);
    }
    return sum_m / length;
}
