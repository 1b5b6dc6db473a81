/* Downloads each batch of a sweep whole. */
#include "planet/state_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "planet/catalog.h"
#include "stack/builtin.h"

#include <stdlib.h>

typedef struct {
    Device *device;
    SiteState *states;
    const char *what;
} Gathering;

static void batch_take(void *context, const Sites *sites, int first, int count) {
    const Gathering *gathering = context;
    SiteState *states = gathering->states + first;
    for (int f = 0; f < SHAPE_COUNT + SITE_COVERS; f++) {
        const bool is_shape = f < SHAPE_COUNT;
        const int cover = f - SHAPE_COUNT;
        void *plane = is_shape ? test_download(gathering->device, sites->shape[f],
                                               sizeof(double) * (size_t)count)
                               : test_download(gathering->device, sites->cover[cover],
                                               sizeof(float) * (size_t)count);
        for (int i = 0; i < count; i++) {
            const double value = is_shape ? (states[i].shape[f] = ((double *)plane)[i])
                                          : (double)(states[i].cover[cover] = ((float *)plane)[i]);
            if (!isfinite(value)) {
                fail_msg("%s: %s %d is %g at sample %d", gathering->what,
                         is_shape ? "shape" : "cover", is_shape ? f : cover, value, first + i);
            }
        }
        free(plane);
    }
}

SiteState *test_planet_states(const TestPlanet *test, Layout layout, const char *what) {
    Gathering gathering = {
        test->planet.device,
        memory_new((size_t)layout.width * (size_t)layout.height, sizeof(SiteState)), what};
    planet_sweep(&test->planet, layout, batch_take, &gathering);
    return gathering.states;
}

SiteState *test_panel_states(const TestPlanet *test, const Panel *panels, int count, int side,
                             const char *what) {
    Device *device = test->planet.device;
    const int mark = device_mark(device);
    const Layout layout = {.kind = LAYOUT_PANELS,
                           .width = side,
                           .height = side * count,
                           .panels = test_upload(device, panels, sizeof *panels * (size_t)count)};
    SiteState *states = test_planet_states(test, layout, what);
    device_release(device, mark);
    return states;
}

SiteState *test_tile_states(const TestPlanet *test, const Tile *tiles, int count,
                            const char *what) {
    Device *device = test->planet.device;
    const int mark = device_mark(device);
    SiteState *states = test_planet_states(test, layout_of_tiles(device, tiles, count, 0), what);
    device_release(device, mark);
    return states;
}

bool site_states_equal(const SiteState *a, const SiteState *b) {
    return memcmp((const char *)a->shape, (const char *)b->shape, sizeof a->shape) == 0 &&
           memcmp((const char *)a->cover, (const char *)b->cover, sizeof a->cover) == 0;
}

const char *test_planet_preset(int index) {
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        if (strstr(builtin->text, "\"kind\": \"planet\"") && index-- == 0) {
            return builtin->name;
        }
    }
    return NULL;
}

bool test_key_is_costly(const Param *param) {
    return strcmp(param->name, "cells") == 0 || strcmp(param->name, "steps") == 0;
}

const char *test_layer_economy(const LayerType *type, const char *but) {
    static char keys[256];
    *keys = '\0';
    for (const Param *param = type->params; param->name; param++) {
        if (test_key_is_costly(param) && strcmp(param->name, but) != 0) {
            text_append(keys, sizeof keys, ", '%s': %g", param->name, 2 * param->low);
        }
    }
    return keys;
}

const char *const TEST_BODY_KEYS[TEST_BODIES] = {
    "'pressure_pa': 101325", "'radius_m': 1737400, 'temperature_k': 220",
    "'radius_m': 3389500, 'pressure_pa': 636, 'temperature_k': 210",
    "'radius_m': 252000, 'mass_kg': 1.08e20, 'temperature_k': 75, 'tide': 2.5e-6"};

bool test_layer_needs_file(const LayerType *type) {
    return type->files[0].key && !type->files[0].optional;
}

TestPlanet *test_planet_builtin(const char *name) {
    for (const LayerType *const *type = PLANET_CATALOG.layers; *type; type++) {
        if (*test_layer_economy(*type, "") && strstr(builtin_find(name)->text, (*type)->name)) {
            return test_planet_new("{'extends': '%s', 'layers': [{'id': '%s'%s}]}", name,
                                   (*type)->name, test_layer_economy(*type, ""));
        }
    }
    return test_planet_new("{'extends': '%s'}", name);
}
