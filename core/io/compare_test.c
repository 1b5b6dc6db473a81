/* Hashes, summaries and differences. */
#include "io/compare.h"

#include "io/raster_fixture.h"
#include "io/summary.h"

#include <math.h>

static Raster four_values(float a, float b, float c, float d) {
    Raster raster = example_raster(RASTER_VALUES, 2, 2);
    memcpy(raster.channels[0].samples, (float[]){a, b, c, d}, 4 * sizeof(float));
    return raster;
}

static void the_hash_covers_shape_and_samples_alone(void **state) {
    (void)state;
    char hash[HASH_TEXT_SIZE];
    char other[HASH_TEXT_SIZE];
    Raster a = four_values(0, NAN, 1, 2);
    Raster b = four_values(-0.0F, -INFINITY, 1, 2);
    b.cell_x_m = 9;
    raster_hash(&a, hash);
    assert_raster_hash(&b, hash);
    b.channels[0].samples[3] = nextafterf(2, 3);
    raster_hash(&b, other);
    assert_string_not_equal(hash, other);
    a.width = 4;
    a.height = 1;
    raster_hash(&a, other);
    assert_string_not_equal(hash, other);
    raster_free(&a);
    raster_free(&b);
}

static void a_summary_leaves_out_nodata(void **state) {
    (void)state;
    Raster raster = four_values(-1, NAN, 2, 8);
    const RasterSummary summary = raster_summarise(&raster);
    assert_true(summary.min == -1 && summary.max == 8 && summary.mean == 3);
    assert_int_equal(summary.nodata_cells, 1);
    raster_free(&raster);
}

static void nodata_differs_only_from_data(void **state) {
    (void)state;
    Raster a = four_values(NAN, NAN, 1, 5);
    Raster b = four_values(NAN, 0, 1, 1);
    const Difference difference = raster_compare(&a, &b);
    assert_int_equal(difference.differing_cells, 2);
    assert_int_equal(difference.nodata_mismatches, 1);
    assert_true(difference.same_shape && difference.max_abs == 4 && difference.rms == sqrt(8));
    raster_free(&a);
    raster_free(&b);
}

static void other_shapes_are_not_compared(void **state) {
    (void)state;
    Error error;
    Raster picture;
    Raster a = example_raster(RASTER_COLOR, 2, 2);
    Raster b = example_raster(RASTER_PICTURE, 2, 2);
    assert_false(raster_compare(&a, &b).same_shape);
    assert_false(raster_difference_picture(&a, &b, &picture, &error));
    raster_free(&a);
    raster_free(&b);
}

static void one_level_in_one_pixel_is_plain_to_see(void **state) {
    (void)state;
    const size_t changed = 100 * 300 + 200;
    Error error;
    Raster picture;
    Raster a = example_raster(RASTER_PICTURE, 300, 200);
    Raster b = example_raster(RASTER_PICTURE, 300, 200);
    b.pixels[3 * changed + 2]++;
    assert_ok(raster_difference_picture(&a, &b, &picture, &error), error);
    assert_memory_equal(picture.pixels + 3 * changed, "\xff\0\0", 3);
    int coloured = 0;
    for (size_t i = 0; i < raster_cell_count(&picture); i++) {
        coloured += picture.pixels[3 * i] != picture.pixels[3 * i + 2];
    }
    assert_between(coloured, 25, 100);
    raster_free(&picture);
    raster_free(&a);
    raster_free(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_covers_shape_and_samples_alone),
        cmocka_unit_test(a_summary_leaves_out_nodata),
        cmocka_unit_test(nodata_differs_only_from_data),
        cmocka_unit_test(other_shapes_are_not_compared),
        cmocka_unit_test(one_level_in_one_pixel_is_plain_to_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
