/* A plot's colours, contours and outline lie where its field says. */
#include "draw/plot.h"

#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

enum { SAMPLES = 50, SIDE = 2 * SAMPLES };

static void numbers_are_kept_short_by_powers_of_a_thousand(void **state) {
    (void)state;
    assert_string_equal(magnitude_of(9000, "m").unit, "m");
    assert_string_equal(magnitude_of(0, "m").unit, "m");
    assert_string_equal(magnitude_of(6.4e6, "m").unit, "10⁶ m");
    const Magnitude tiny = magnitude_of(4e-17, "");
    assert_string_equal(tiny.unit, "× 10⁻¹⁸");
    assert_between(4e-17 * tiny.factor, 39.999, 40.001);
}

static void contours_are_round_and_within_the_axis(void **state) {
    (void)state;
    const Shading even = shading_around(0.13, 0.98, 100, false, SCALE_DUSK);
    assert_between(even.level_count, 8, PLOT_MOST_LEVELS);
    for (int k = 0; k < even.level_count; k++) {
        assert_true(even.levels[k] > even.axis.low && even.levels[k] < even.axis.high);
        assert_between(remainderf(even.levels[k], 5), -1e-4, 1e-4);
    }
    const Shading steep = shading_around(1.5, 80, 1, true, SCALE_DUSK);
    assert_int_equal(steep.level_count, 5);
    assert_memory_equal(steep.levels, ((float[]){2, 5, 10, 20, 50}), 5 * sizeof(float));
}

/* The field is the pixels from the left edge, and the outline is 30.5 pixels from the top. */
static void lines_lie_at_their_levels_and_colours_between(void **state) {
    (void)state;
    static float values[SAMPLES * SAMPLES];
    static float outline[SAMPLES * SAMPLES];
    for (int y = 0; y < SAMPLES; y++) {
        for (int x = 0; x < SAMPLES; x++) {
            values[y * SAMPLES + x] = (float)(2 * x + 1);
            outline[y * SAMPLES + x] = (float)(2 * y + 1) - 30.5f;
        }
    }
    Device *device = test_device_open(1 << 20);
    const Print print = {DEVICE_NEW(device, Vec3, SIDE * SIDE), SIDE, SIDE};
    const Shading shading = {.factor = 1,
                             .axis = {0, SIDE},
                             .scale = color_scale_named(SCALE_EMBER),
                             .levels = {20.5f, 40.5f},
                             .level_count = 2};
    plot_field(&(Plot){.device = device, .print = print, .rect = {0, 0, SIDE, SIDE}}, &shading,
               (PlotField){.grid = {.width = SAMPLES, .height = SAMPLES},
                           .values = test_upload(device, values, sizeof values),
                           .outline = test_upload(device, outline, sizeof outline)});
    Vec3 *pixels = test_download(device, print.pixels, sizeof(Vec3) * SIDE * SIDE);
    for (int x = 0; x < SIDE; x++) {
        const Vec3 plain = color_scale_at(&shading.scale, ((float)x + 0.5f) / SIDE);
        const float off = vec3_length(vec3_sub(pixels[70 * SIDE + x], plain));
        assert_true(x == 20 || x == 40 ? off > 0.3f : off < 0.01f);
        assert_between(pixels[30 * SIDE + x].x, 0, 0.15);
        assert_between(vec3_length(vec3_sub(pixels[26 * SIDE + x], pixels[70 * SIDE + x])), 0,
                       1e-3);
    }
    free(pixels);
    test_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_kept_short_by_powers_of_a_thousand),
        cmocka_unit_test(contours_are_round_and_within_the_axis),
        cmocka_unit_test(lines_lie_at_their_levels_and_colours_between)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
