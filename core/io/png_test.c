/* PNG: rounding to levels, and what stands in for no-data. */
#include "io/compare.h"
#include "io/raster_fixture.h"
#include "io/srgb.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static void values_come_back_within_half_a_level(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 120, 90);
    example_save("a.png", &raster, (Range){0});
    Raster back = example_load("a.png", NULL);
    assert_between(raster_compare(&raster, &back).max_abs, 0, 0.505 * 900 / UINT16_MAX);
    raster_free(&back);
    raster_free(&raster);
}

static void a_given_range_clips_with_a_notice(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 2, 1);
    const char *hash =
        example_save("a.png", &raster, (Range){.given = true, .low = 0, .high = 100});
    assert_contains(scratch_take_notices(), "clipped");
    Raster back = example_load("a.png", NULL);
    assert_raster_hash(&back, hash);
    assert_true(back.channels[0].samples[0] == 0 && back.channels[0].samples[1] == 100);
    raster_free(&back);
    raster_free(&raster);
}

static void nodata_is_filled_masked_and_noticed(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 3, 1);
    raster.channels[0].samples[1] = NAN;
    example_save("a.png", &raster, (Range){0});
    assert_contains(scratch_take_notices(), "a.png.mask.png");
    Raster back = example_load("a.png", NULL);
    Raster mask = example_load("a.png.mask.png", NULL);
    assert_true(isnan(back.channels[0].samples[1]) && !isnan(back.channels[0].samples[0]));
    assert_memory_equal(mask.channels[0].samples, ((float[]){255, 0, 255}), 3 * sizeof(float));
    raster_free(&mask);
    raster_free(&back);
    raster_free(&raster);
}

static void a_grey_picture_stays_a_picture_with_no_sidecar(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_PICTURE, 4, 4);
    memset(raster.pixels, 90, 3 * raster_cell_count(&raster));
    const char *hash = example_save("a.png", &raster, (Range){0});
    assert_int_equal(scratch_entry_count(), 1);
    Raster back = example_load("a.png", NULL);
    assert_int_equal(back.content, RASTER_PICTURE);
    assert_raster_hash(&back, hash);
    raster_free(&back);
    raster_free(&raster);
}

static void grey_saved_as_rgba_is_heights(void **state) {
    (void)state;
    const uint8_t pixels[] = {0, 0, 0, 255, 51, 51, 51, 255};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, "a.png", false, pixels, 0, NULL));
    Raster levels = example_load("a.png", NULL);
    assert_true(levels.channels[0].samples[1] == 51);
    assert_contains(scratch_take_notices(), "--input-range");
    Raster metres = example_load("a.png", &(ReadOptions){.range_m = {.given = true, .high = 1000}});
    assert_true(metres.channels[0].samples[1] == 200);
    raster_free(&metres);
    raster_free(&levels);
}

static void save_header_alone(png_uint_32 side) {
    FILE *file = fopen("a.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 16, PNG_COLOR_TYPE_GRAY, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void a_huge_claimed_size_is_refused(void **state) {
    (void)state;
    save_header_alone(900000);
    assert_raster_refused("a.png", NULL, "900000x900000");
    save_header_alone(RASTER_MAX_SIDE);
    assert_raster_refused("a.png", NULL, "too short");
}

static void srgb_agrees_with_its_formula(void **state) {
    (void)state;
    SrgbTable table;
    srgb_fill_table(&table);
    for (int i = 0; i <= 100000; i++) {
        const double light = i / 100000.0;
        const double exact =
            light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        assert_between(srgb_encode(&table, (float)light) - 255 * exact, -0.5001, 0.5001);
    }
    assert_int_equal(srgb_encode(&table, -1), 0);
    assert_int_equal(srgb_encode(&table, NAN), 0);
    assert_int_equal(srgb_encode(&table, 7), 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(values_come_back_within_half_a_level),
        scratch_test(a_given_range_clips_with_a_notice),
        scratch_test(nodata_is_filled_masked_and_noticed),
        scratch_test(a_grey_picture_stays_a_picture_with_no_sidecar),
        scratch_test(grey_saved_as_rgba_is_heights),
        scratch_test(a_huge_claimed_size_is_refused),
        cmocka_unit_test(srgb_agrees_with_its_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
