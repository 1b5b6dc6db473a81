/* Reads and prepares a planet as a job does. */
#include "planet/planet_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "planet/catalog.h"

#include <stdlib.h>

/* Pages that are never used cost nothing. */
static const size_t DEVICE_BYTES = (size_t)1 << 30;

TestPlanet *test_planet_new(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    TestPlanet *test = memory_new(1, sizeof *test);
    Draft *draft = &test->preset.draft;
    Error error;
    Body body;
    assert_ok(draft_parse(draft, "test", text, &error) && planet_draft_complete(draft, &error) &&
                  planet_resolve(&test->preset, &body, &error),
              error);
    free(text);
    planet_begin(&test->planet, test_device_open(DEVICE_BYTES), &test->preset, &body);
    return test;
}

void test_planet_free(TestPlanet *test) {
    test_device_close(test->planet.device);
    planet_end(&test->planet);
    preset_free(&test->preset);
    free(test);
}

/* `plane` is the member of `harvest` to fill. */
static void *plane_fetch(const TestPlanet *test, Layout layout, const Harvest *harvest, void *plane,
                         size_t sample_bytes) {
    Device *device = test->planet.device;
    const int mark = device_mark(device);
    const size_t bytes = sample_bytes * (size_t)layout.width * (size_t)layout.height;
    void *there = device_alloc(device, bytes);
    memcpy(plane, &there, sizeof there);
    planet_sample(&test->planet, layout, harvest);
    void *samples = test_download(device, there, bytes);
    device_release(device, mark);
    return samples;
}

double *test_planet_heights(const TestPlanet *test, Layout layout) {
    Harvest harvest = {0};
    return plane_fetch(test, layout, &harvest, &harvest.exact_m, sizeof(double));
}

float *test_planet_shape(const TestPlanet *test, Layout layout, Shape shape) {
    Harvest harvest = {0};
    return plane_fetch(test, layout, &harvest, &harvest.shape[shape], sizeof(float));
}

float *test_planet_cover(const TestPlanet *test, Layout layout, SiteCover cover) {
    Harvest harvest = {0};
    return plane_fetch(test, layout, &harvest, &harvest.cover[cover], sizeof(float));
}

double test_planet_cover_mean(const TestPlanet *test, Layout layout, SiteCover cover) {
    float *values = test_planet_cover(test, layout, cover);
    double sum = 0;
    for (int i = 0; i < layout.width * layout.height; i++) {
        sum += (double)values[i];
    }
    free(values);
    return sum / (layout.width * layout.height);
}
