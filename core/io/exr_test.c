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

static void a_missing_compression_is_named(void **state) {
    (void)state;
    save_altered("compression", 0, "\10", 1);
    assert_raster_refused("a.exr", NULL, "DWAA");
}

static void a_subsampled_channel_is_refused(void **state) {
    (void)state;
    save_altered("channels", sizeof "Y" + 2 * sizeof(int32_t), "\2", 1);
    assert_raster_refused("a.exr", NULL, "subsampled");
}

static void a_huge_claimed_size_is_refused(void **state) {
    (void)state;
    const int32_t beyond[] = {0, 0, INT32_MAX, INT32_MAX};
    save_altered("dataWindow", 0, beyond, sizeof beyond);
    assert_raster_refused("a.exr", NULL, "2147483648x2147483648, but a side must be 1 to 16385");
    const int32_t within[] = {0, 0, 16000, 16000};
    save_altered("dataWindow", 0, within, sizeof within);
    assert_raster_refused("a.exr", NULL, "too short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(channels_keep_their_names_and_order),
        scratch_test(decreasing_line_order_does_not_turn_the_image_over),
        scratch_test(a_missing_compression_is_named),
        scratch_test(a_subsampled_channel_is_refused),
        scratch_test(a_huge_claimed_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
