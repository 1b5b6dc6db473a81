/* Sidecars, and the raw files that depend on them. */
#include "base/array.h"
#include "io/raster_fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void save_example(const char *path, int width, int height) {
    Raster raster = example_raster(RASTER_VALUES, width, height);
    raster.cell_x_m = raster.cell_y_m = 5;
    example_save(path, &raster, (Range){0});
    raster_free(&raster);
}

static void assert_reads_as(const char *path, const ReadOptions *options, int width,
                            double cell_m) {
    Raster raster = example_load(path, options);
    assert_int_equal(raster.width, width);
    assert_between(raster.cell_x_m, cell_m, cell_m);
    raster_free(&raster);
}

static void a_stale_sidecar_is_ignored_with_a_notice(void **state) {
    (void)state;
    const float others[16] = {1};
    save_example("a.r32", 8, 2);
    scratch_put("a.r32", others, sizeof others);
    assert_reads_as("a.r32", NULL, 4, 0);
    assert_contains(scratch_take_notices(), "a.r32.json: ignored as stale");
}

static void a_bare_raw_file_is_square_or_needs_a_size(void **state) {
    (void)state;
    const float samples[12] = {0};
    scratch_put("a.r32", samples, 9 * sizeof(float));
    assert_reads_as("a.r32", NULL, 3, 0);
    scratch_put("a.r32", samples, sizeof samples);
    assert_raster_refused("a.r32", NULL, "--input-size");
    assert_raster_refused("a.r32", &(ReadOptions){.width = 5, .height = 2}, "holds 12 samples");
    assert_raster_refused("a.r32", &(ReadOptions){.width = 2000000000, .height = 2000000000},
                          "holds 12");
    assert_reads_as("a.r32", &(ReadOptions){.width = 6, .height = 2}, 6, 0);
}

static void the_user_outranks_the_sidecar(void **state) {
    (void)state;
    save_example("a.r32", 8, 2);
    assert_reads_as("a.r32", &(ReadOptions){.cell_m = 7}, 8, 7);
    assert_reads_as("a.r32", &(ReadOptions){.width = 2, .height = 8}, 2, 0);

    save_example("a.png", 2, 1);
    Raster raster =
        example_load("a.png", &(ReadOptions){.range_m = {.given = true, .low = 10, .high = 20}});
    assert_true(raster.channels[0].samples[0] == 10 && raster.channels[0].samples[1] == 20);
    assert_true(raster.cell_x_m == 5);
    assert_string_equal(scratch_take_notices(), "");
    raster_free(&raster);
}

static void a_sidecar_identifies_a_raw_file_of_any_name(void **state) {
    (void)state;
    save_example("a.r32", 8, 2);
    assert_int_equal(rename("a.r32", "a.bin") || rename("a.r32.json", "a.bin.json"), 0);
    assert_reads_as("a.bin", NULL, 8, 5);
}

static void a_typed_sidecar_needs_no_hash(void **state) {
    (void)state;
    const char text[] = "\xef\xbb\xbf{\"recipe\": {\"a\": 1},\r\n\"width\": 2, \"height\": 8, "
                        "\"cell_x_m\": 3, \"cell_y_m\": 3, \"note\": null}\r\n";
    save_example("a.r32", 8, 2);
    scratch_put("a.r32.json", text, strlen(text));
    assert_reads_as("a.r32", NULL, 2, 3);
    Raster raster = example_load("a.r32", NULL);
    assert_string_equal(raster.recipe, "{\"a\": 1}");
    raster_free(&raster);
}

static void a_broken_sidecar_is_an_error_that_names_it(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "{\"width\": 4,",        "[]",
        "{\"width\": 4}",        "{\"width\": 1e9, \"height\": 1e9}",
        "{\"range_m\": [5, 1]}", "{\"cell_x_m\": \"3\"}",
        "{\"format\": 2}",       "{\"georeference\": {}}",
    };
    save_example("a.r32", 4, 4);
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        scratch_put("a.r32.json", TEXTS[i], strlen(TEXTS[i]));
        assert_raster_refused("a.r32", NULL, "a.r32.json: ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_stale_sidecar_is_ignored_with_a_notice),
        scratch_test(a_bare_raw_file_is_square_or_needs_a_size),
        scratch_test(the_user_outranks_the_sidecar),
        scratch_test(a_sidecar_identifies_a_raw_file_of_any_name),
        scratch_test(a_typed_sidecar_needs_no_hash),
        scratch_test(a_broken_sidecar_is_an_error_that_names_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
