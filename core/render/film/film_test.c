/* Laws of the film. */
#include "render/film/film.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>

static void passes_take_every_sample_once_and_in_order(void **state) {
    (void)state;
    const Film films[] = {{NULL, 1, 1, 1}, {NULL, 1920, 1080, 7}, {NULL, 16384, 16383, 33}};
    for (int f = 0; f < (int)COUNT_OF(films); f++) {
        int row = 0;
        int sample = 0;
        for (FilmPass pass = {0}; film_next_pass(&films[f], &pass);) {
            assert_int_equal(pass.first_row, row);
            assert_int_equal(pass.first_sample, sample);
            assert_between((double)pass.rows * pass.samples * films[f].width, 1, 1e7);
            sample = (sample + pass.samples) % films[f].samples;
            row += sample == 0 ? pass.rows : 0;
        }
        assert_int_equal(row, films[f].height);
    }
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

/* The mean level of a patch of even light. */
static float developed(float light) {
    enum { SIDE = 64, VALUES = 3 * SIDE * SIDE };
    Device *device = test_device_open(1 << 20);
    const Film film = film_new(device, SIDE, SIDE, 2);
    uint8_t *picture = DEVICE_NEW(device, uint8_t, VALUES);
    device_fill(device, film.light, float_bits(2 * light), VALUES);
    film_develop(device, &film, 1, picture);
    uint8_t *levels = test_download(device, picture, VALUES);
    test_device_close(device);
    float sum = 0;
    for (int i = 0; i < VALUES; i++) {
        sum += (float)levels[i];
    }
    free(levels);
    return sum / VALUES;
}

static void tone_keeps_grey_and_rolls_off_highlights(void **state) {
    (void)state;
    assert_between(developed(0), 0, 0.2);
    assert_between(developed(0.18f), 114, 122);
    assert_between(developed(4) - developed(2), 3, 15);
    assert_between(developed(1e9f), 254.8, 255);
}

static void dither_shows_steps_of_less_than_a_level(void **state) {
    (void)state;
    for (int n = 0; n < 6; n++) {
        const float light = 0.18f + 0.0005f * (float)n;
        assert_between(developed(light + 0.0005f) - developed(light), 0.1, 0.3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(passes_take_every_sample_once_and_in_order),
                                       cmocka_unit_test(samples_are_centred_on_their_pixel),
                                       cmocka_unit_test(tone_keeps_grey_and_rolls_off_highlights),
                                       cmocka_unit_test(dither_shows_steps_of_less_than_a_level)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
