/* Windows of a file, and files past the limit. */
#include "base/array.h"
#include "io/georeference.h"
#include "io/raster_fixture.h"
#include "io/shrink.h"

#include <math.h>
#include <stdlib.h>

static const char *const PATHS[] = {"a.exr", "a.png", "a.tif", "a.r32", "a.r16"};

static void a_window_keeps_its_samples_and_its_ground(void **state) {
    (void)state;
    const ReadOptions options = {.crop = {3, 2, 4, 5}};
    Raster raster = example_raster(RASTER_VALUES, 9, 8);
    example_place(&raster, true);
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        example_save(PATHS[i], &raster, (Range){0});
        Raster whole = example_load(PATHS[i], NULL);
        Raster part = example_load(PATHS[i], &options);
        assert_true(part.width == 4 && part.height == 5);
        assert_memory_equal(part.channels[0].samples + 4 * 4, whole.channels[0].samples + 6 * 9 + 3,
                            4 * sizeof(float));
        assert_true(part.georeference->x.origin == raster.georeference->x.origin + 3 * 30);
        assert_true(part.georeference->y.origin == raster.georeference->y.origin - 2 * 20);
        assert_true(part.cell_x_m == 30 && part.cell_y_m == 20);
        assert_raster_refused(PATHS[i], &(ReadOptions){.crop = {6, 0, 4, 5}}, "its 9x8 samples");
        raster_free(&part);
        raster_free(&whole);
    }
    assert_string_equal(scratch_take_notices(), "");
    raster_free(&raster);
}

static void cells_in_degrees_are_measured_at_the_window(void **state) {
    (void)state;
    Error error;
    Raster raster = example_raster(RASTER_VALUES, 2, 62);
    Georeference place = {.x = {.per_column = 1}, .y = {.origin = 61, .per_row = -1}};
    georeference_set_system(&place, WGS84_SYSTEM, false);
    assert_ok(georeference_attach(&raster, &place, &error), error);
    example_save("a.tif", &raster, (Range){0});
    Raster north = example_load("a.tif", &(ReadOptions){.crop = {0, 0, 2, 2}});
    Raster given = example_load("a.tif", &(ReadOptions){.crop = {0, 0, 2, 2}, .cell_m = 7});
    assert_between(north.cell_x_m, 55799, 55801);
    assert_true(given.cell_x_m == 7);
    raster_free(&given);
    raster_free(&north);
    raster_free(&raster);
}

static void a_cropped_state_keeps_its_channels_and_drops_its_planes(void **state) {
    (void)state;
    Error error;
    Raster raster = example_raster(RASTER_VALUES, 3, 2);
    float *snow = raster_add_channel(&raster, "snow", &error);
    memcpy(snow, (float[]){1, 2, 3, 4, 5, 6}, 6 * sizeof(float));
    *raster_add_extra(&raster, "level", 1, 1, &error) = 9;
    example_save("a.exr", &raster, (Range){0});
    Raster whole = example_load("a.exr", NULL);
    Raster part = example_load("a.exr", &(ReadOptions){.crop = {1, 1, 2, 1}});
    assert_true(whole.extra_count == 1 && part.extra_count == 0);
    assert_memory_equal(raster_channel(&part, "snow"), snow + 4, 2 * sizeof(float));
    raster_free(&part);
    raster_free(&whole);
    raster_free(&raster);
}

static void averaging_weighs_by_area_and_leaves_out_voids(void **state) {
    (void)state;
    float rows[3][3] = {{3, 6, NAN}, {9, NAN, NAN}, {0, 12, NAN}};
    Error error;
    Shrink shrink = {.from_width = 3, .from_height = 3, .width = 2, .height = 2};
    assert_ok(shrink_begin(&shrink, &error), error);
    assert_false(shrink_add(&shrink, rows[0]));
    assert_true(shrink_add(&shrink, rows[1]) && shrink_add(&shrink, rows[2]));
    assert_true(rows[1][0] == (3 + 6 / 2.0F + 9 / 2.0F) / 2 && rows[1][1] == 6);
    assert_true(rows[2][0] == (9 / 2.0F + 12 / 2.0F) / 2 && rows[2][1] == 12);
    shrink_free(&shrink);
}

static void a_file_past_the_limit_is_refused_cropped_or_averaged(void **state) {
    (void)state;
    enum { WIDTH = 2 * RASTER_MAX_SIDE + 1, HEIGHT = 3, VOIDS = 30 };
    static float ramp[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ramp[i / WIDTH][i % WIDTH] = i % WIDTH < VOIDS ? -9999 : (float)(i % WIDTH) + 0.5F;
    }
    scratch_put("a.r32", ramp, sizeof ramp);
    ReadOptions options = {.width = WIDTH, .height = HEIGHT, .cell_m = 2};
    assert_raster_refused("a.r32", &options, "--crop X,Y,W,H, or reduce it with --size");

    options.may_reduce = true;
    Raster reduced = example_load("a.r32", &options);
    assert_true(reduced.width == (WIDTH + 2) / 3 && reduced.height == 1);
    assert_between(reduced.width * reduced.cell_x_m, 2 * WIDTH - 1e-6, 2 * WIDTH + 1e-6);
    assert_true(reduced.cell_y_m == 2 * HEIGHT);
    for (int x = 0; x < reduced.width; x++) {
        const double sample = (double)reduced.channels[0].samples[x];
        if (x < VOIDS / 3) {
            assert_true(isnan(sample));
        } else {
            assert_between(sample - (x + 0.5) * WIDTH / reduced.width, -0.01, 0.01);
        }
    }

    options.crop = (Window){WIDTH - 2, 1, 2, 2};
    Raster part = example_load("a.r32", &options);
    assert_true(part.width == 2 && part.channels[0].samples[3] == WIDTH - 0.5F);
    raster_free(&part);
    raster_free(&reduced);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_window_keeps_its_samples_and_its_ground),
        scratch_test(cells_in_degrees_are_measured_at_the_window),
        scratch_test(a_cropped_state_keeps_its_channels_and_drops_its_planes),
        cmocka_unit_test(averaging_weighs_by_area_and_leaves_out_voids),
        scratch_test(a_file_past_the_limit_is_refused_cropped_or_averaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
