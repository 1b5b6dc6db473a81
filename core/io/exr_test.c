/* OpenEXR: named channels, and the files that tinyexr alone would get wrong. */
#include "io/exr.h"

#include "base/array.h"
#include "io/raster_fixture.h"

#include <stdlib.h>

/* Saves a.exr with part of one attribute overwritten, and returns the hash of its samples. */
static const char *save_altered(const char *attribute, size_t offset, const void *data,
                                size_t size) {
    Raster raster = example_raster(RASTER_VALUES, 6, 4);
    const char *hash = example_save("a.exr", &raster, (Range){0});
    Bytes bytes = scratch_get("a.exr");
    memcpy(bytes.data + exr_find_attribute(&bytes, attribute) + offset, data, size);
    scratch_put("a.exr", bytes.data, bytes.size);
    free(bytes.data);
    raster_free(&raster);
    return hash;
}

static void channels_keep_their_names_and_order(void **state) {
    (void)state;
    static const char *const NAMES[] = {"sediment", "snow", "water", "wear", "deposit"};
    Error error;
    Raster raster = example_raster(RASTER_VALUES, 1, 1);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        *raster_add_channel(&raster, NAMES[i], &error) = (float)i;
    }
    const char *hash = example_save("a.exr", &raster, (Range){0});
    Raster back = example_load("a.exr", NULL);
    assert_raster_hash(&back, hash);
    for (int c = 0; c < raster.channel_count; c++) {
        assert_string_equal(back.channels[c].name, raster.channels[c].name);
    }
    raster_free(&back);
    raster_free(&raster);
}

static void decreasing_line_order_does_not_turn_the_image_over(void **state) {
    (void)state;
    const char *hash = save_altered("lineOrder", 0, "\1", 1);
    Raster back = example_load("a.exr", NULL);
    assert_raster_hash(&back, hash);
    raster_free(&back);
}

static void assert_needs_library(const char *cause) {
    Bytes bytes = scratch_get("a.exr");
    Decoding decoding = {.bytes = &bytes, .canvas = canvas_begin(&(ReadOptions){0}, 0)};
    Raster raster = {0};
    Error error;
    assert_false(exr_decode_with(NULL, &decoding, &raster, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, cause);
    assert_contains(error.message, "install libopenexr-dev");
    raster_free(&raster);
    free(bytes.data);
}

static void a_missing_compression_is_named(void **state) {
    (void)state;
    save_altered("compression", 0, "\10", 1);
    assert_needs_library("DWAA");
}

static void a_subsampled_channel_is_refused_without_the_library(void **state) {
    (void)state;
    save_altered("channels", sizeof "Y" + 2 * sizeof(int32_t), "\2", 1);
    assert_needs_library("subsampled channel \"Y\"");
}

/* The samples 1 to 4, each for 2 by 2 cells of a window that begins at (-2, -2). */
static void save_subsampled(void) {
    Raster raster = example_raster(RASTER_VALUES, 4, 4);
    example_save("a.exr", &raster, (Range){0});
    raster_free(&raster);
    Bytes bytes = scratch_get("a.exr");
    const int32_t steps[] = {2, 2};
    const int32_t window[] = {-2, -2, 1, 1};
    memcpy(bytes.data + exr_find_attribute(&bytes, "channels") + sizeof "Y" + sizeof steps, steps,
           sizeof steps);
    memcpy(bytes.data + exr_find_attribute(&bytes, "dataWindow"), window, sizeof window);
    const struct {
        int32_t y, size;
        float samples[2];
        int32_t next_y, next_size;
    } pairs[] = {{-2, 8, {1, 2}, -1, 0}, {0, 8, {3, 4}, 1, 0}};
    const uint64_t start = bytes.size - 4 * (2 * sizeof(int32_t) + 4 * sizeof(float));
    const uint64_t offsets[] = {start, start + 16, start + 24, start + 40};
    memcpy(bytes.data + start - sizeof offsets, offsets, sizeof offsets);
    memcpy(bytes.data + start, pairs, sizeof pairs);
    scratch_put("a.exr", bytes.data, bytes.size);
    free(bytes.data);
}

static void a_subsampled_channel_fills_its_cells(void **state) {
    (void)state;
    if (!exr_library_read) {
        skip();
    }
    save_subsampled();
    Raster whole = example_load("a.exr", NULL);
    const float all[] = {1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4, 3, 3, 4, 4};
    assert_memory_equal(whole.channels[0].samples, all, sizeof all);
    Raster middle = example_load("a.exr", &(ReadOptions){.crop = {1, 1, 2, 2}});
    assert_memory_equal(middle.channels[0].samples, ((const float[]){1, 2, 3, 4}),
                        4 * sizeof(float));
    raster_free(&middle);
    raster_free(&whole);
}

static void what_the_library_throws_is_an_error(void **state) {
    (void)state;
    if (!exr_library_read) {
        skip();
    }
    save_altered("channels", sizeof "Y" + 2 * sizeof(int32_t), "\4", 1);
    assert_raster_refused("a.exr", NULL, "is cut off or damaged");
}

static void a_channel_is_chosen_by_name_layer_part_or_number(void **state) {
    (void)state;
    ExrPart parts[] = {{.name = "beauty"}, {.name = "data"}, {.name = "Height"}};
    ExrChannel channels[] = {
        {"A", 0},    {"B", 0},    {"G", 0}, {"R", 0}, {"View.AO.R", 1}, {"View.Depth.Z", 1},
        {"flow", 1}, {"Flow", 1}, {"A", 2}, {"X", 2}};
    ExrLayout layout = {parts, channels, COUNT_OF(parts), COUNT_OF(channels), ""};
    static const struct {
        const char *wanted, *name;
        int part;
    } CASES[] = {{NULL, "X", 2},
                 {"g", "G", 0},
                 {"R", "R", 0},
                 {"beauty", "R", 0},
                 {"height.a", "A", 2},
                 {"ao.r", "View.AO.R", 1},
                 {"depth", "View.Depth.Z", 1},
                 {"data.flow", "flow", 1},
                 {"data.Flow", "Flow", 1},
                 {"1", "R", 0},
                 {"4", "A", 0},
                 {"10", "X", 2}};
    Error error;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const ExrChannel *chosen = exr_choose(&layout, CASES[i].wanted, &error);
        assert_ok(chosen, error);
        assert_string_equal(chosen->name, CASES[i].name);
        assert_int_equal(chosen->part, CASES[i].part);
    }
    static const char *const WRONG[] = {"0", "11", "dept", "beauty.X", ""};
    for (int i = 0; i < COUNT_OF(WRONG); i++) {
        assert_null(exr_choose(&layout, WRONG[i], &error));
        assert_contains(error.message, "1 beauty.R, 2 beauty.G, 3 beauty.B, 4 beauty.A, 5 data.");
    }
}

static void one_channel_of_a_state_keeps_its_place_and_loses_the_rest(void **state) {
    (void)state;
    Error error;
    Raster raster = example_raster(RASTER_VALUES, 1, 1);
    example_place(&raster, false);
    raster.has_sea = true;
    *raster_add_channel(&raster, "snow", &error) = 7;
    *raster_add_extra(&raster, "level", 1, 1, &error) = 1;
    example_save("a.exr", &raster, (Range){0});
    Raster snow = example_load("a.exr", &(ReadOptions){.channel = "SNOW"});
    assert_int_equal(snow.channel_count, 1);
    assert_string_equal(snow.channels[0].name, "Y");
    assert_true(snow.channels[0].samples[0] == 7 && snow.cell_x_m == 30 && snow.georeference);
    assert_false(snow.has_sea || snow.extra_count);
    raster_free(&snow);
    raster_free(&raster);
}

static void a_huge_claimed_size_is_refused(void **state) {
    (void)state;
    const int32_t beyond[] = {0, 0, INT32_MAX, INT32_MAX};
    save_altered("dataWindow", 0, beyond, sizeof beyond);
    assert_raster_refused("a.exr", NULL, "impossible size 2147483648x2147483648");
    const int32_t within[] = {0, 0, 16000, 16000};
    save_altered("dataWindow", 0, within, sizeof within);
    assert_raster_refused("a.exr", NULL, "too short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(channels_keep_their_names_and_order),
        scratch_test(decreasing_line_order_does_not_turn_the_image_over),
        scratch_test(a_missing_compression_is_named),
        scratch_test(a_subsampled_channel_is_refused_without_the_library),
        scratch_test(a_subsampled_channel_fills_its_cells),
        scratch_test(what_the_library_throws_is_an_error),
        cmocka_unit_test(a_channel_is_chosen_by_name_layer_part_or_number),
        scratch_test(one_channel_of_a_state_keeps_its_place_and_loses_the_rest),
        scratch_test(a_huge_claimed_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
