#include "base/test.h"
#include "render/orrery/cinema_fixture.h"
#include "render/surface.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = TEST_CINEMA_WIDTH, HEIGHT = TEST_CINEMA_HEIGHT, PIXELS = WIDTH * HEIGHT };

/* It goes round the unit circle, by a radian in a unit of time. */
static const char CIRCLE[] =
    "'G': 1, 'duration': 50, 'bodies': [{'name': 'sun', 'mass': 1, 'trail': false, 'label': false},"
    "{'name': 'planet', 'position': [1, 0, 0], 'velocity': [0, 1, 0], 'color': '#ffffff', "
    "'trail': true, 'label': false}]";

#define FROM_ABOVE "'camera': {'distance': 5, 'elevation_deg': 90}"

static double ink_sum(const Vec3 *pixels) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_between(pixels[i].y, 0, 1);
        sum += (double)pixels[i].y;
    }
    return sum;
}

/* Within some pixels of where the planet is at that time. */
static double ink_near(const TestCinema *test, const Vec3 *pixels, double time) {
    const Vec3d dot = test_cinema_place(test, vec3d(precise_cos(time), precise_sin(time), 0));
    double sum = 0;
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / WIDTH;
        const Vec3d pixel = {i % WIDTH + 0.5, row + 0.5, dot.z};
        sum += (double)pixels[i].y * smoothstepd(5, 2, sqrt(vec3d_chord2(pixel, dot)));
    }
    return sum;
}

static void a_trail_lies_on_the_path_and_fades_evenly(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, CIRCLE, "'start_s': 20, 'trails': {'length': 4}, " FROM_ABOVE);
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
    const double radius = test_cinema_place(&test, vec3d(1, 0, 0)).x - WIDTH / 2.0;
    for (int i = 0; i < PIXELS; i++) {
        const int row = i / WIDTH;
        const Vec3d out = {i % WIDTH + 0.5 - WIDTH / 2.0, row + 0.5 - HEIGHT / 2.0, 0};
        assert_true(pixels[i].y == 0 || fabs(vec3d_length(out) - radius) < 1.5);
    }
    for (int n = 1; n < 18; n++) {
        const double ratio =
            ink_near(&test, pixels, 19.8 - 0.2 * n) / ink_near(&test, pixels, 20 - 0.2 * n);
        assert_between(ratio, 0.5, 0.99);
    }
    assert_true(ink_near(&test, pixels, 15.8) == 0 && ink_near(&test, pixels, 20.2) == 0);
    free(pixels);
    test_cinema_close(&test);
}

static void a_still_has_the_path_from_before_time_0_and_a_film_has_not(void **state) {
    (void)state;
    static const char *const SCENES[] = {"'start_s': 20, ", "'start_s': 1, ", "", "'length': 2, "};
    static const double TIMES[] = {20, 1, 0, 0};
    double inks[4][3];
    for (int n = 0; n < 4; n++) {
        char scene[128];
        snprintf(scene, sizeof scene, "%s'trails': {'length': 4}, " FROM_ABOVE, SCENES[n]);
        TestCinema test;
        test_cinema_open(&test, CIRCLE, scene);
        Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
        for (int k = 0; k < 3; k++) {
            inks[n][k] = ink_near(&test, pixels, TIMES[n] - 0.5 - k);
            assert_between(inks[n][k] / inks[0][k], n < 3 ? 0.9 : 0, n < 3 ? 1.1 : 0);
        }
        assert_true(ink_near(&test, pixels, TIMES[n] + 0.5) == 0);
        free(pixels);
        test_cinema_close(&test);
    }
}

/* It was thrown up from the ground, at x = 1. */
static void the_path_before_time_0_ends_at_another_body(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test,
                     "'G': 1, 'duration': 9, 'bodies': [{'mass': 1, 'radius': 1}, {'position': [2, "
                     "0, 0], 'velocity': [2, 0, 0]}]",
                     "'labels': {'show': false}, 'camera': {'distance': 9, 'elevation_deg': 90}");
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
    const double ground = test_cinema_place(&test, vec3d(1, 0, 0)).x;
    for (int i = 0; i < PIXELS; i++) {
        assert_true(pixels[i].y == 0 || i % WIDTH > ground - 2);
    }
    assert_true(ink_sum(pixels) > 10);
    free(pixels);
    test_cinema_close(&test);
}

static void a_frame_does_not_depend_on_those_before(void **state) {
    (void)state;
    static const char SCENE[] = "'length': 40, 'pace': 29, 'labels': {'clock': true}";
    TestCinema test;
    test_cinema_open(&test, CIRCLE, SCENE);
    Vec3 *alone = test_cinema_draw(&test, 30, SURFACE_NONE, false);
    assert_true(ink_sum(alone) > 50);
    static const int WAYS[][2] = {{0, 29}, {31, 31}, {39, 39}, {27, 27}};
    for (int way = 0; way < 4; way++) {
        for (int frame = WAYS[way][0]; frame <= WAYS[way][1]; frame++) {
            test_cinema_seek(&test, frame);
        }
        Vec3 *again = test_cinema_draw(&test, 30, SURFACE_NONE, false);
        assert_memory_equal(alone, again, PIXELS * sizeof *alone);
        free(again);
    }
    free(alone);
    test_cinema_close(&test);
}

static void what_is_nearer_hides_a_trail(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, CIRCLE, "'start_s': 8.5, 'camera': {'distance': 5}");
    Vec3 *pixels = test_cinema_draw(&test, 0, 5, false);
    assert_true(ink_near(&test, pixels, 1.5 * PRECISE_PI) > 0.5);
    assert_true(ink_near(&test, pixels, 2.5 * PRECISE_PI) == 0);
    free(pixels);
    test_cinema_close(&test);
}

/* It looks ahead from just over the path, which runs from under it to the planet. */
static void a_trail_that_passes_the_camera_is_cut_there(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, CIRCLE,
                     "'start_s': 5, 'camera': {'follow': 'planet', 'axes': 'orbit', 'position': "
                     "[0, -1e-6, 1e-7]}");
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
    for (int row = 0; row < HEIGHT; row++) {
        const float ink = pixels[row * WIDTH + WIDTH / 2].y;
        assert_true(row < HEIGHT / 2 - 2 ? ink == 0 : row < HEIGHT / 2 || ink > 0.3f);
    }
    assert_between(ink_sum(pixels), 0.5 * HEIGHT / 2, 1.5 * HEIGHT / 2);
    free(pixels);
    test_cinema_close(&test);
}

static void what_stands_still_in_a_rotating_frame_leaves_no_line(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, CIRCLE, "'start_s': 5, 'rotating': ['sun', 'planet'], " FROM_ABOVE);
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, false);
    assert_between(ink_sum(pixels), 0, 3);
    free(pixels);
    test_cinema_close(&test);
}

static void a_sharp_trail_is_whole_pixels_in_a_few_shades(void **state) {
    (void)state;
    TestCinema test;
    test_cinema_open(&test, CIRCLE, "'start_s': 20, 'trails': {'length': 4}, " FROM_ABOVE);
    Vec3 *pixels = test_cinema_draw(&test, 0, SURFACE_NONE, true);
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_between(4 * pixels[i].y - floorf(4 * pixels[i].y + 0.5f), -0.02, 0.02);
        count += pixels[i].y > 0;
    }
    assert_in_range(count, 200, 280);
    free(pixels);
    test_cinema_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_lies_on_the_path_and_fades_evenly),
        cmocka_unit_test(a_still_has_the_path_from_before_time_0_and_a_film_has_not),
        cmocka_unit_test(the_path_before_time_0_ends_at_another_body),
        cmocka_unit_test(a_frame_does_not_depend_on_those_before),
        cmocka_unit_test(what_is_nearer_hides_a_trail),
        cmocka_unit_test(a_trail_that_passes_the_camera_is_cut_there),
        cmocka_unit_test(what_stands_still_in_a_rotating_frame_leaves_no_line),
        cmocka_unit_test(a_sharp_trail_is_whole_pixels_in_a_few_shades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
