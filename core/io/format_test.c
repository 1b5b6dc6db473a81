/* Laws that every format holds. */
#include "base/array.h"
#include "io/georeference.h"
#include "io/raster_fixture.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static const char *const PATHS[] = {"a.exr", "a.png", "a.tif", "a.r32", "a.r16"};
static const char RECIPE[] =
    "{ \"seed\": 9007199254740993, \"x\": [0.30000000000000004, \"}\"] }\n";

static void files_read_back_with_the_promised_hash(void **state) {
    (void)state;
    static const int SIZES[][2] = {{1, 1}, {37, 21}, {RASTER_MAX_SIDE, 2}, {2, RASTER_MAX_SIDE}};
    Error error;
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        for (RasterContent content = RASTER_VALUES; content <= RASTER_PICTURE; content++) {
            for (int s = 0; s < COUNT_OF(SIZES); s++) {
                Raster raster = example_raster(content, SIZES[s][0], SIZES[s][1]);
                if (raster.channel_count > 0) {
                    raster.channels[0].samples[0] = s == 2 ? INFINITY : NAN;
                }
                if (format_check(format_choose(NULL, PATHS[i], &error), content,
                                 raster.channel_count, &error)) {
                    const char *hash = example_save(PATHS[i], &raster, (Range){0});
                    Raster back = example_load(PATHS[i], NULL);
                    assert_raster_hash(&back, hash);
                    raster_free(&back);
                }
                raster_free(&raster);
            }
        }
    }
}

static void place_and_recipe_survive_every_format_in_turn(void **state) {
    (void)state;
    Raster first = example_raster(RASTER_VALUES, 9, 5);
    example_place(&first, true);
    first.cell_x_m = 100.0 / 3;
    first.recipe = strdup(RECIPE);
    example_save("first.tif", &first, (Range){0});
    Raster raster = example_load("first.tif", NULL);
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        example_save(PATHS[i], &raster, (Range){0});
        raster_free(&raster);
        raster = example_load(PATHS[i], NULL);
        assert_true(raster.cell_x_m == first.cell_x_m && raster.cell_y_m == first.cell_y_m);
        assert_string_equal(raster.recipe, RECIPE);
        assert_memory_equal(raster.georeference, first.georeference, sizeof(Georeference));
    }
    assert_string_equal(scratch_take_notices(), "");
    raster_free(&raster);
    raster_free(&first);
}

static void every_nan_and_zero_gives_the_same_bytes(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 2, 1);
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        Bytes files[2];
        for (int negative = 0; negative < 2; negative++) {
            raster.channels[0].samples[0] = negative ? -nanf("77") : NAN;
            raster.channels[0].samples[1] = negative ? -0.0F : 0.0F;
            example_save(PATHS[i], &raster, (Range){0});
            files[negative] = scratch_get(PATHS[i]);
        }
        assert_int_equal(files[0].size, files[1].size);
        assert_memory_equal(files[0].data, files[1].data, files[0].size);
        free(files[0].data);
        free(files[1].data);
    }
    raster_free(&raster);
}

static void a_file_cut_at_any_length_is_refused(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 11, 7);
    example_place(&raster, false);
    const ReadOptions options = {.width = raster.width, .height = raster.height};
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        example_save(PATHS[i], &raster, (Range){0});
        Bytes whole = scratch_get(PATHS[i]);
        for (size_t size = 1; size < whole.size; size++) {
            const Bytes cut = {.data = malloc(size), .size = size};
            memcpy(cut.data, whole.data, size);
            Raster back;
            Error error;
            assert_false(raster_decode(PATHS[i], &cut, &options, &back, &error));
            assert_int_equal(error.kind, ERROR_INPUT);
            assert_contains(error.message, PATHS[i]);
            free(cut.data);
        }
        free(whole.data);
    }
    raster_free(&raster);
}

static void a_damaged_byte_is_read_or_refused_without_a_crash(void **state) {
    (void)state;
    static const unsigned char FLIPS[] = {0x01, 0x10, 0x7f, 0xff};
    Raster raster = example_raster(RASTER_VALUES, 5, 3);
    example_place(&raster, false);
    raster.recipe = strdup(RECIPE);
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        example_save(PATHS[i], &raster, (Range){0});
        Bytes bytes = scratch_get(PATHS[i]);
        for (size_t at = 0; at < bytes.size; at++) {
            for (int f = 0; f < COUNT_OF(FLIPS); f++) {
                Raster back;
                Error error;
                bytes.data[at] ^= FLIPS[f];
                assert_true(raster_decode(PATHS[i], &bytes, NULL, &back, &error) ||
                            error.kind == ERROR_INPUT);
                bytes.data[at] ^= FLIPS[f];
                raster_free(&back);
            }
        }
        free(bytes.data);
    }
    raster_free(&raster);
}

static void a_failed_write_leaves_nothing(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 200, 200);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        Error error;
        char hash[HASH_TEXT_SIZE];
        const WriteOptions options = {.format = format_choose(NULL, PATHS[i], &error)};
        FileBatch *batch = file_batch_begin();
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 500, .rlim_max = usual.rlim_max});
        const bool written = raster_write(batch, PATHS[i], &raster, &options, hash, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        file_batch_end(batch);
        assert_false(written);
        assert_int_equal(error.kind, ERROR_RUNNING);
        assert_contains(error.message, PATHS[i]);
        assert_int_equal(scratch_entry_count(), 0);
    }
    raster_free(&raster);
}

static void content_outranks_the_name(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 4, 3);
    const char *hash = example_save("a.TIF", &raster, (Range){0});
    assert_int_equal(rename("a.TIF", "a.exr"), 0);
    Raster back = example_load("a.exr", NULL);
    assert_raster_hash(&back, hash);
    raster_free(&back);
    raster_free(&raster);

    const Bytes preset = {.data = (unsigned char *)"{}", .size = 2};
    assert_false(format_recognises("alps.json", &preset));
    assert_false(format_recognises("-", &preset));
    assert_true(format_recognises("alps.R32", &preset));
}

static void a_refusal_names_the_formats_that_would_do(void **state) {
    (void)state;
    Error error;
    assert_null(format_choose(NULL, "out.d/heights", &error));
    assert_contains(error.message, "exr, png, tif, r32");
    const Format *r32 = format_choose("r32", "a.png", &error);
    assert_false(format_check(r32, RASTER_PICTURE, 0, &error));
    assert_contains(error.message, "use png");
    assert_false(format_check(r32, RASTER_VALUES, 6, &error));
    assert_contains(error.message, "use exr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(files_read_back_with_the_promised_hash),
        scratch_test(place_and_recipe_survive_every_format_in_turn),
        scratch_test(every_nan_and_zero_gives_the_same_bytes),
        scratch_test(a_file_cut_at_any_length_is_refused),
        scratch_test(a_damaged_byte_is_read_or_refused_without_a_crash),
        scratch_test(a_failed_write_leaves_nothing),
        scratch_test(content_outranks_the_name),
        scratch_test(a_refusal_names_the_formats_that_would_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
