/* Our own functions against libm in double, and the noise's statistics. */
#include "math/elementary.h"

#include "base/test.h"
#include "math/noise.h"

enum { SAMPLES = 200000 };

static float sample(int i, float low, float high) {
    return mix(low, high, hash_unit(hash1(1, i)));
}

/* In units of a float's epsilon: relative, but absolute where the truth is under `floor_at`. */
static double worst_error(float (*ours)(float), double (*truth)(double), float low, float high,
                          double floor_at) {
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float x = i < 2 ? (i ? high : low) : sample(i, low, high);
        const double wanted = truth((double)x);
        const double error = fabs((double)ours(x) - wanted) / fmax(fabs(wanted), floor_at);
        assert_between(error, 0, 1);
        worst = fmax(worst, error);
    }
    return worst / 0x1p-23;
}

static double rsqrt_truth(double x) {
    return 1 / sqrt(x);
}

static void exponentials_and_logarithms_match_libm(void **state) {
    (void)state;
    assert_between(worst_error(math_exp2, exp2, -125, 127, 0), 0, 1.5);
    assert_between(worst_error(math_exp, exp, -86, 88, 0), 0, 1.5);
    assert_between(worst_error(math_log2, log2, 0.25f, 4, 1e-30), 0, 2.5);
    assert_between(worst_error(math_log2, log2, 1e-37f, 1e-30f, 0), 0, 1);
    assert_between(worst_error(math_log, log, 2, 1e38f, 0), 0, 1.5);
    assert_between(worst_error(math_rsqrt, rsqrt_truth, 1e-6f, 1e6f, 0), 0, 1);
}

static void trigonometry_matches_libm(void **state) {
    (void)state;
    assert_between(worst_error(math_sin, sin, -1.5f, 1.5f, 1e-30), 0, 1.5);
    assert_between(worst_error(math_sin, sin, -1e5f, 1e5f, 1), 0, 1.5);
    assert_between(worst_error(math_cos, cos, -1e5f, 1e5f, 1), 0, 1.5);
    assert_between(worst_error(math_tan, tan, -1.56f, 1.56f, 1e-30), 0, 3);
    assert_between(worst_error(math_atan, atan, -30, 30, 1e-30), 0, 3);
    assert_between(worst_error(math_asin, asin, -1, 1, 1e-30), 0, 3);
    assert_between(worst_error(math_acos, acos, -1, 1, 1e-30), 0, 3);
    for (int i = 0; i < 1000; i++) {
        const double x = (double)sample(i, -13, 13);
        assert_between(math_cos_double(x) - cos(x), -4e-15, 4e-15);
    }
}

static void functions_of_two_arguments_match_libm(void **state) {
    (void)state;
    for (int i = 0; i < SAMPLES; i++) {
        const float x = sample(i, -5, 5);
        const float y = sample(i + SAMPLES, -5, 5);
        assert_between((double)math_atan2(y, x) - atan2((double)y, (double)x), -5e-7, 5e-7);
        const float base = math_exp2(4 * x);
        assert_between((double)math_pow(base, y / 5) / pow((double)base, (double)(y / 5)), 1 - 2e-6,
                       1 + 2e-6);
    }
}

static void the_ends_of_each_domain_are_finite(void **state) {
    (void)state;
    assert_true(math_exp2(-1e30f) == 0 && math_exp(-1e30f) == 0 && math_pow(0, 2) == 0);
    assert_true(math_exp2(0) == 1 && math_log2(1) == 0 && math_pow(1, 7) == 1 &&
                math_atan2(0, 0) == 0);
    assert_true(isfinite(math_exp2(1e30f)) && isfinite(math_exp(1e30f)) && isfinite(math_log2(0)));
    assert_between(math_sin(1e30f), -1.01, 1.01);
    assert_int_equal(floor_to_int(1e30f), 2000000000);
    assert_int_equal(floor_to_int(-0.5f), -1);
}

static void ranks_sort_as_floats_do(void **state) {
    (void)state;
    assert_int_equal(float_rank(-0.0f), float_rank(0.0f));
    for (int i = 0; i < 10000; i++) {
        const float a = sample(i, -9, 9);
        const float b = sample(i + 1, -9, 9);
        assert_int_equal(float_rank(a) < float_rank(b), a < b);
        assert_true(float_from_rank(float_rank(a)) == a);
    }
}

static void noise_is_centred_smooth_and_periodic(void **state) {
    (void)state;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float x = sample(i, -200, 200);
        const float y = sample(i + SAMPLES, -200, 200);
        const double value = (double)noise_perlin(5, x, y);
        sum += value;
        squares += value * value;
        assert_between((double)noise_perlin(5, x + 0.001f, y) - value, -0.006, 0.006);
    }
    assert_between(sum / SAMPLES, -0.005, 0.005);
    assert_between(sqrt(squares / SAMPLES), 0.27, 0.33);
    assert_true(noise_periodic(5, 2.75f, 4.5f, 3, 5) == noise_periodic(5, 5.75f, 9.5f, 3, 5));
    assert_between(noise_periodic(5, 2.9999f, 1.5f, 3, 5) - noise_periodic(5, 0, 1.5f, 3, 5),
                   -0.001, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exponentials_and_logarithms_match_libm),
        cmocka_unit_test(trigonometry_matches_libm),
        cmocka_unit_test(functions_of_two_arguments_match_libm),
        cmocka_unit_test(the_ends_of_each_domain_are_finite),
        cmocka_unit_test(ranks_sort_as_floats_do),
        cmocka_unit_test(noise_is_centred_smooth_and_periodic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
