/* The brisk forms are the plain ones within their range, and finite beyond it. This runs on the
 * host; a GPU's are held to it by the twin check of the ray kernels. */
#include "math/brisk.h"

#include "base/test.h"
#include "math/hash.h"

static void roots_and_inverses_are_correctly_rounded(void **state) {
    (void)state;
    for (int i = 0; i < 100000; i++) {
        const float x = math_exp2(mix(-99, 122, hash_unit(hash1(1, i))));
        assert_true(brisk_root(x) == (float)sqrt((double)x));
        assert_true(brisk_inverse(x) == (float)(1 / (double)x));
    }
}

static void nothing_and_the_endless_give_numbers(void **state) {
    (void)state;
    const float xs[] = {-1, 0, 1e-42f, 3e38f, INFINITY};
    for (int i = 0; i < 5; i++) {
        assert_between(brisk_root(xs[i]), 9e-16, 1.1e19);
        assert_between(brisk_inverse(xs[i]), 9e-38, 1.1e30);
    }
    assert_between(vec3_length(brisk_unit(vec3_all(0))), 0, 0);
    assert_between(vec3_length(brisk_unit(vec3(3e-9f, 0, -4e-9f))), 0.999999, 1.000001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_and_inverses_are_correctly_rounded),
        cmocka_unit_test(nothing_and_the_endless_give_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
