/* Holds the doubles' exponential, logarithm and cube root to libm's long ones. */
#include "math/growth.h"

#include "base/test.h"

static void assert_close(double seen, long double wanted) {
    assert_between(fabsl((long double)seen - wanted), 0, 0x1p-51L * fabsl(wanted));
}

static void each_is_within_two_last_places(void **state) {
    (void)state;
    for (int i = -20000; i <= 20000; i++) {
        const double wide = i * 0.0341;
        const double near_one = 1 + i * 3.7e-5;
        assert_close(precise_exp(wide), expl((long double)wide));
        assert_close(precise_log(exp(wide)), logl((long double)exp(wide)));
        assert_close(precise_log(near_one), logl((long double)near_one));
        assert_close(precise_cbrt(exp(wide)), cbrtl((long double)exp(wide)));
    }
}

static void the_ends_stay_finite(void **state) {
    (void)state;
    assert_true(isfinite(precise_exp(1e300)));
    assert_true(precise_exp(-1e300) == 0);
    assert_true(precise_cbrt(0) == 0);
    assert_close(precise_log(0x1p-1074), logl(0x1p-1074L));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_is_within_two_last_places),
                                       cmocka_unit_test(the_ends_stay_finite)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
