/* The breeze has the mean and the gusts that it is given, and no jumps. */
#include "orbit/ropes/breeze.h"

#include "base/test.h"

static const Breeze BREEZE = {.seed = 7, .velocity = {3, 4, 0}, .gustiness = 0.5, .gust_size = 10};

static void the_mean_and_the_deviation_are_as_stated(void **state) {
    (void)state;
    enum { SAMPLES = 40000 };
    Vec3d mean = {0};
    double variance = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3d wind = breeze_at(&BREEZE, vec3d(1, -2, 3), 0.37 * i);
        mean = vec3d_step(mean, wind, 1.0 / SAMPLES);
        variance += vec3d_chord2(wind, BREEZE.velocity) / (3 * SAMPLES);
    }
    assert_between(sqrt(vec3d_chord2(mean, BREEZE.velocity)), 0, 0.2);
    assert_between(sqrt(variance), 2.2, 2.8);
}

static void it_is_smooth_however_late(void **state) {
    (void)state;
    for (int i = 0; i < 40000; i++) {
        const double time = 1e7 + 0.11 * i;
        const Vec3d now = breeze_at(&BREEZE, vec3d(0, 0, 0), time);
        const Vec3d soon = breeze_at(&BREEZE, vec3d(0, 0, 0), time + 0.11);
        assert_between(sqrt(vec3d_chord2(now, soon)), 1e-6, 4);
    }
}

static void the_air_neither_gathers_nor_thins(void **state) {
    (void)state;
    const Vec3d here = breeze_at(&BREEZE, vec3d(1, 2, 3), 4);
    const double outflow = breeze_at(&BREEZE, vec3d(2, 2, 3), 4).x - here.x +
                           breeze_at(&BREEZE, vec3d(1, 3, 3), 4).y - here.y +
                           breeze_at(&BREEZE, vec3d(1, 2, 4), 4).z - here.z;
    assert_between(outflow, -1e-9, 1e-9);
}

static void another_seed_gives_other_gusts(void **state) {
    (void)state;
    Breeze other = BREEZE;
    other.seed++;
    const Vec3d at = {1, 2, 3};
    assert_between(vec3d_chord2(breeze_at(&BREEZE, at, 4), breeze_at(&other, at, 4)), 0.1, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mean_and_the_deviation_are_as_stated),
        cmocka_unit_test(it_is_smooth_however_late),
        cmocka_unit_test(the_air_neither_gathers_nor_thins),
        cmocka_unit_test(another_seed_gives_other_gusts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
