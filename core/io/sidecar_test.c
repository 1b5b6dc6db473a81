/* Sidecars, and the raw files that depend on them. */
#include "base/array.h"
#include "io/raster_fixture.h"

#include <math.h>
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

static void a_recipe_is_found_past_any_blank_that_the_parser_takes(void **state) {
    (void)state;
    const char text[] = "{\"note\"\f\f:\v1\1,\"recipe\":{\"a\": 1}}";
    save_example("a.r32", 2, 2);
    scratch_put("a.r32.json", text, strlen(text));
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

static void staleness_is_judged_on_the_whole_file_under_a_crop(void **state) {
    (void)state;
    const ReadOptions corner = {.crop = {0, 0, 2, 2}};
    save_example("a.r16", 4, 4);
    assert_reads_as("a.r16", &corner, 2, 5);
    assert_string_equal(scratch_take_notices(), "");
    Bytes bytes = scratch_get("a.r16");
    bytes.data[bytes.size - 1] ^= 1;
    scratch_put("a.r16", bytes.data, bytes.size);
    assert_reads_as("a.r16", &corner, 2, 0);
    assert_contains(scratch_take_notices(), "stale");
    free(bytes.data);
}

static void south_first_rows_and_masked_cells_are_restored(void **state) {
    (void)state;
    static const char *const PATHS[] = {"a.raw", "a.png"};
    Raster raster = example_raster(RASTER_VALUES, 5, 4);
    raster.channels[0].samples[1] = NAN;
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        Error error;
        char hash[HASH_TEXT_SIZE];
        const WriteOptions options = {.format = format_choose(NULL, PATHS[i], &error),
                                      .south_first = true};
        FileBatch *batch = file_batch_begin();
        assert_ok(raster_write(batch, PATHS[i], &raster, &options, hash, &error), error);
        assert_ok(file_batch_commit(batch, &error), error);
        file_batch_end(batch);
        scratch_take_notices();
        Raster whole = example_load(PATHS[i], NULL);
        Raster part = example_load(PATHS[i], &(ReadOptions){.crop = {1, 0, 2, 1}});
        assert_raster_hash(&whole, hash);
        assert_true(isnan(part.channels[0].samples[0]));
        assert_between(part.channels[0].samples[1] - raster.channels[0].samples[2], -0.01, 0.01);
        assert_string_equal(scratch_take_notices(), "");
        raster_free(&part);
        raster_free(&whole);
    }
    raster_free(&raster);
}

static void a_missing_or_misfit_mask_is_noticed(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 5, 4);
    raster.channels[0].samples[1] = NAN;
    example_save("a.png", &raster, (Range){0});
    save_example("a.png.mask.png", 6, 4);
    assert_reads_as("a.png", NULL, 5, 0);
    assert_contains(scratch_take_notices(), "a.png.mask.png: is no grey picture of the right size");
    assert_int_equal(remove("a.png.mask.png"), 0);
    assert_reads_as("a.png", NULL, 5, 0);
    assert_contains(scratch_take_notices(), "a.png.mask.png: is missing");
    raster_free(&raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_stale_sidecar_is_ignored_with_a_notice),
        scratch_test(a_bare_raw_file_is_square_or_needs_a_size),
        scratch_test(the_user_outranks_the_sidecar),
        scratch_test(a_sidecar_identifies_a_raw_file_of_any_name),
        scratch_test(a_typed_sidecar_needs_no_hash),
        scratch_test(a_recipe_is_found_past_any_blank_that_the_parser_takes),
        scratch_test(a_broken_sidecar_is_an_error_that_names_it),
        scratch_test(staleness_is_judged_on_the_whole_file_under_a_crop),
        scratch_test(south_first_rows_and_masked_cells_are_restored),
        scratch_test(a_missing_or_misfit_mask_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
