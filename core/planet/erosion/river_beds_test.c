/* What an erosion takes from the cache. */
#include "planet/erosion/river_beds.h"

#include "base/array.h"
#include "base/scratch_fixture.h"
#include "device/device_fixture.h"
#include "grid/field.h"
#include "planet/planet_fixture.h"
#include "stack/cache.h"

#include <math.h>
#include <stdlib.h>

enum { CELLS = 6, STEPS = 3 };

static void entry_put(Cache *cache, uint64_t key, const float *bed_m, int cells) {
    const size_t size = sizeof *bed_m * (size_t)cells;
    CacheWriter *writer = cache_begin(cache, key, size, 1000);
    cache_write(writer, bed_m, size);
    cache_end(writer);
}

static void an_entry_serves_only_if_it_has_a_height_for_each_cell(void **state) {
    (void)state;
    static const struct {
        float bed_m[CELLS + 1];
        int cells, steps_spared;
    } CASES[] = {{{5}, CELLS, STEPS},
                 {{5}, CELLS - 1, 0},
                 {{5}, CELLS + 1, 0},
                 {{5, NAN}, CELLS, 0},
                 {{5, 0, 0, 0, 0, INFINITY}, CELLS, 0}};
    TestPlanet *test = test_planet_new("{ 'kind': 'planet', 'layers': [ { 'type': 'relief' } ] }");
    const Stage *stage = test->planet.stages;
    float *bed_m = DEVICE_NEW(stage->device, float, CELLS);
    RiverBeds beds;
    assert_int_equal(river_beds_begin(&beds, stage, bed_m, CELLS, STEPS), 0);
    test->preset.cache = cache_open(&(CacheOptions){.folder = "cache", .most_bytes = 1 << 20});
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const bool serves = CASES[i].steps_spared > 0;
        field_fill(stage->device, bed_m, 1, CELLS);
        entry_put(test->preset.cache, beds.key, CASES[i].bed_m, CASES[i].cells);
        assert_int_equal(river_beds_begin(&beds, stage, bed_m, CELLS, STEPS),
                         CASES[i].steps_spared);
        float *seen_m = test_download(stage->device, bed_m, sizeof(float) * CELLS);
        assert_true(seen_m[0] == (serves ? 5 : 1));
        assert_int_equal(strstr(scratch_take_notices(), "does not fit") == NULL, serves);
        free(seen_m);
        river_beds_end(&beds);
    }
    cache_close(test->preset.cache);
    test_planet_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(an_entry_serves_only_if_it_has_a_height_for_each_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
