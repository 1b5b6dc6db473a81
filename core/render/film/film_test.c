/* Laws of the film, its development and its meter. */
#include "render/film/meter.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/scene_fixture.h"

#include <stdlib.h>

enum { SIDE = 64, PIXELS = SIDE * SIDE, VALUES = 3 * PIXELS };

static const Tone PLAIN = {.gain = 1, .contrast = 1, .saturation = 1};

static void batches_take_every_sample_once_and_in_order(void **state) {
    (void)state;
    const Film films[] = {{.width = 1, .height = 1, .samples = 1},
                          {.width = 1920, .height = 1080, .samples = 7},
                          {.width = 16384, .height = 16383, .samples = 33}};
    Device *planner = device_open_planner();
    for (int f = 0; f < (int)COUNT_OF(films); f++) {
        int row = 0;
        int sample = 0;
        for (Batch batch = film_batch_new(planner, &films[f], false);
             film_next_batch(&films[f], &batch);) {
            assert_int_equal(batch.first_row, row);
            assert_int_equal(batch.sample, sample);
            assert_between(batch.rows * batch.width, 1, 3e6);
            sample = (sample + 1) % films[f].samples;
            row += sample == 0 ? batch.rows : 0;
        }
        assert_int_equal(row, films[f].height);
    }
    device_close(planner);
}

static void samples_are_centred_on_their_pixel(void **state) {
    (void)state;
    for (int samples = 1; samples <= 64; samples++) {
        const Film film = {.samples = samples};
        FilmPoint sum = {0};
        for (int n = 0; n < samples; n++) {
            sum.x += film_sample(&film, n).x;
            sum.y += film_sample(&film, n).y;
        }
        assert_between(sum.x / (float)samples, 0.499, 0.501);
        assert_between(sum.y / (float)samples, 0.499, 0.501);
    }
}

/* Of two samples a pixel. */
static Film film_evenly_lit(Device *device, float light) {
    const Film film = film_new(device, SIDE, SIDE, 2);
    device_fill(device, film.light, float_bits(2 * light), VALUES);
    return film;
}

/* The mean level of a patch of even light. */
static float developed(float light) {
    Device *device = test_device_open(1 << 20);
    const Film film = film_evenly_lit(device, light);
    uint8_t *levels = test_download(
        device, print_levels(device, develop_print(device, &film, PLAIN), true), VALUES);
    test_device_close(device);
    float sum = 0;
    for (int i = 0; i < VALUES; i++) {
        sum += (float)levels[i];
    }
    free(levels);
    return sum / VALUES;
}

static void agx_keeps_grey_and_rolls_off_highlights(void **state) {
    (void)state;
    assert_true(developed(0) == 0);
    assert_between(developed(0.18f), 126, 128);
    assert_between(developed(4) - developed(2), 3, 17);
    assert_between(developed(1e9f), 254.8, 255);
}

static void dither_shows_steps_of_less_than_a_level(void **state) {
    (void)state;
    for (int n = 0; n < 6; n++) {
        const float light = 0.18f + 0.0007f * (float)n;
        assert_between(developed(light + 0.0007f) - developed(light), 0.1, 0.3);
    }
}

static void glare_spreads_its_share_of_a_point_evenly_round_it(void **state) {
    (void)state;
    enum { MIDDLE = SIDE / 2 * SIDE + SIDE / 2 };
    Device *device = test_device_open(1 << 20);
    const Film film = film_evenly_lit(device, 0);
    device_upload(device, film.light + MIDDLE, &(Vec3){2, 2, 2}, sizeof(Vec3));
    const Print print = develop_linear(device, &film, (Tone){.gain = 1, .glare = 0.1f});
    Vec3 *light = test_download(device, print.pixels, sizeof(Vec3) * PIXELS);
    test_device_close(device);
    float sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        sum += light[i].y;
    }
    assert_between(sum, 0.99, 1.01);
    assert_between(light[MIDDLE].y, 0.9, 0.91);
    assert_between(light[MIDDLE + 10].y / light[MIDDLE + 6 * SIDE + 8].y, 0.85, 1.18);
    assert_between(light[MIDDLE + 5].y / light[MIDDLE + 10].y, 2, 10);
    free(light);
}

static void enlarging_keeps_a_ramp_or_repeats_pixels(void **state) {
    (void)state;
    const Vec3 ramp[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}};
    Device *device = test_device_open(1 << 20);
    const Print small = {test_upload(device, ramp, sizeof ramp), 3, 1};
    Vec3 *smooth =
        test_download(device, print_enlarged(device, small, 6, 2, false).pixels, 12 * sizeof(Vec3));
    Vec3 *sharp =
        test_download(device, print_enlarged(device, small, 6, 2, true).pixels, 12 * sizeof(Vec3));
    test_device_close(device);
    for (int x = 1; x < 5; x++) {
        assert_true(smooth[6 + x].x == 0.5f * (float)x - 0.25f);
        assert_true(sharp[6 + x].x == ramp[x / 2].x);
    }
    free(smooth);
    free(sharp);
}

static void exposure_follows_the_light_but_leaves_night_dark(void **state) {
    (void)state;
    const Scene scene = test_scene("");
    const Scene fixed = test_scene("\"exposure\": 1, \"film\": {\"ev100\": 15}");
    const Tone day = meter_tone(&scene, 5000, 0);
    const Tone night = meter_tone(&scene, 0.005f, 0);
    assert_between(day.gain * 5000, 0.18, 0.25);
    assert_between(tone_ev100(day), 13.5, 15);
    assert_between(night.gain * 0.005f / (day.gain * 5000), 0.1, 0.35);
    assert_true(day.night == 0 && night.night > 0.3f);
    assert_between(tone_ev100(meter_tone(&fixed, 1, 3)), 13.999, 14.001);
}

static void the_meter_darkens_a_bright_view_and_lifts_a_dark_one(void **state) {
    (void)state;
    Device *device = test_device_open(1 << 20);
    const Film snow = film_evenly_lit(device, 400);
    const Film forest = film_evenly_lit(device, 25);
    assert_between(meter_bias(device, &snow, 100, (Bounds){0}), -1.5, -0.3);
    assert_between(meter_bias(device, &forest, 100, (Bounds){0}), 0.3, 1.5);
    test_device_close(device);
}

static void the_meter_exposes_for_a_large_moon_but_not_for_a_small_one(void **state) {
    (void)state;
    Device *device = test_device_open(1 << 20);
    const Film night = film_evenly_lit(device, 0.01f);
    device_fill(device, night.light, float_bits(2 * 2500), 3 * 10);
    assert_between(meter_bias(device, &night, 0.01f, (Bounds){0}), -0.1, 0.1);
    device_fill(device, night.light, float_bits(2 * 2500), 3 * 100);
    assert_between(2500 * exp2f(meter_bias(device, &night, 0.01f, (Bounds){0})) / 0.01f, 1, 4);
    test_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_take_every_sample_once_and_in_order),
        cmocka_unit_test(samples_are_centred_on_their_pixel),
        cmocka_unit_test(agx_keeps_grey_and_rolls_off_highlights),
        cmocka_unit_test(dither_shows_steps_of_less_than_a_level),
        cmocka_unit_test(glare_spreads_its_share_of_a_point_evenly_round_it),
        cmocka_unit_test(enlarging_keeps_a_ramp_or_repeats_pixels),
        cmocka_unit_test(exposure_follows_the_light_but_leaves_night_dark),
        cmocka_unit_test(the_meter_darkens_a_bright_view_and_lifts_a_dark_one),
        cmocka_unit_test(the_meter_exposes_for_a_large_moon_but_not_for_a_small_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
