/* Takes a preset's text to a system in motion. */
#include "orbit/system/system_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "volume/quoted_fixture.h"

#include <stdlib.h>

enum { TEST_BYTES = 96 << 20 };

void test_system_open(TestSystem *test, const char *format, ...) {
    *test = (TestSystem){0};
    va_list arguments;
    va_start(arguments, format);
    char *keys = text_new_from(format, arguments);
    va_end(arguments);
    Error error;
    assert_ok(test_quoted_parse(&test->preset, "test", &error, "{'kind': 'system', %s}", keys) &&
                  charter_read(&test->charter, &test->preset, &error),
              error);
    free(keys);
    test->device = test_device_open(TEST_BYTES);
    test->system = system_begin_unseen(test->device, &test->charter);
    test->first = system_totals(test->system);
}

void test_system_close(TestSystem *test) {
    system_end(test->system);
    test_device_close(test->device);
    charter_free(&test->charter);
    preset_free(&test->preset);
}

Orbiter test_system_body(TestSystem *test, double time, int body) {
    Error error;
    assert_ok(system_seek(test->system, time, &error), error);
    Orbiter state;
    system_read(test->system, body, 1, &state);
    return state;
}

double test_system_energy_drift(TestSystem *test) {
    const Totals now = system_totals(test->system);
    const double first = test->first.kinetic + test->first.potential;
    return fabs((now.kinetic + now.potential - first) / first);
}

double test_distance(Orbiter one, Vec3d at) {
    return sqrt(vec3d_chord2(one.at, at));
}
