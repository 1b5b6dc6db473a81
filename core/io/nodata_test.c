/* Voids that a file does not declare. */
#include "base/array.h"
#include "io/raster_fixture.h"
#include "io/summary.h"

#include <float.h>

enum { SIDE = 3, CELLS = SIDE * SIDE };

static int64_t count_voids(const char *path, const ReadOptions *options) {
    Raster raster = example_load(path, options);
    const int64_t voids = raster_summarise(&raster).nodata_cells;
    raster_free(&raster);
    return voids;
}

static int64_t voids_among(const float samples[CELLS], const ReadOptions *options) {
    scratch_put("a.r32", samples, CELLS * sizeof(float));
    return count_voids("a.r32", options);
}

static void the_usual_values_are_voids_with_a_notice(void **state) {
    (void)state;
    static const float USUAL[] = {-9999, -32767, -32768, -FLT_MAX, -3.4e38F, FLT_MAX};
    for (int i = 0; i < COUNT_OF(USUAL); i++) {
        const float samples[CELLS] = {5, USUAL[i], USUAL[i], 6, 7, 8, 9, 9, 9};
        assert_int_equal(voids_among(samples, NULL), 2);
        const char *said = scratch_take_notices();
        assert_contains(said, "a.r32: 2 cells of ");
        assert_contains(said, "--input-nodata none");
        assert_int_equal(voids_among(samples, &(ReadOptions){.nodata_rule = NODATA_NONE}), 0);
        assert_string_equal(scratch_take_notices(), "");
    }
}

static void a_deep_sea_floor_is_ground(void **state) {
    (void)state;
    assert_int_equal(
        voids_among((float[]){-9990, -9999, -10020, -9998, -9999, -9999, 0, 0, 0}, NULL), 0);
    assert_int_equal(
        voids_among((float[]){-9998, -9998, -9998, -9999, -9999, -9999, 0, 0, 0}, NULL), 0);
    assert_string_equal(scratch_take_notices(), "");
}

static void each_value_is_judged_by_its_own_edges(void **state) {
    (void)state;
    assert_int_equal(voids_among((float[]){-9998, -9999, -9998, 1, -32768, 2, 0, 0, 0}, NULL), 1);
    assert_int_equal(voids_among((float[]){-9998, -9990, -9998, 1, -9999, 2, 0, 0, 0}, NULL), 1);
    assert_int_equal(voids_among((float[]){-9999, -9999, -9999, 1, 1, 2, 0, 0, 0}, NULL), 3);
}

static void a_given_value_is_added_and_matches_as_a_float(void **state) {
    (void)state;
    const ReadOptions given = {.nodata_rule = NODATA_GIVEN, .nodata = -99.9};
    assert_int_equal(voids_among((float[]){1, -99.9F, 1, 1, -9999, 1, 1, 1, 1}, &given), 2);
}

static void nothing_is_guessed_in_a_file_from_tellus(void **state) {
    (void)state;
    static const char *const PATHS[] = {"a.exr", "a.tif", "a.r32"};
    const ReadOptions given = {.nodata_rule = NODATA_GIVEN, .nodata = -9999};
    Raster raster = example_raster(RASTER_VALUES, SIDE, SIDE);
    raster.channels[0].samples[4] = -9999;
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        example_save(PATHS[i], &raster, (Range){0});
        assert_int_equal(count_voids(PATHS[i], NULL), 0);
        assert_int_equal(count_voids(PATHS[i], &given), 1);
    }
    assert_string_equal(scratch_take_notices(), "");
    raster_free(&raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_usual_values_are_voids_with_a_notice),
        scratch_test(a_deep_sea_floor_is_ground),
        scratch_test(each_value_is_judged_by_its_own_edges),
        scratch_test(a_given_value_is_added_and_matches_as_a_float),
        scratch_test(nothing_is_guessed_in_a_file_from_tellus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
