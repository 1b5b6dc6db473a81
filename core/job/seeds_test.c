/* Laws of a list of seeds. */
#include "job/seeds.h"

#include "base/array.h"
#include "base/test.h"

static void seeds_come_in_the_order_given(void **state) {
    (void)state;
    const uint32_t expected[] = {9, 10, 11, 0, 4294967294, 4294967295, 5};
    Seeds seeds;
    Error error;
    assert_ok(seeds_parse("9-11,0,4294967294-4294967295,5-5", &seeds, &error), error);
    assert_int_equal(seeds.count, COUNT_OF(expected));
    for (int i = 0; i < seeds.count; i++) {
        assert_int_equal(seeds_at(&seeds, i), expected[i]);
    }
}

static void a_bad_list_is_refused(void **state) {
    (void)state;
    const char *const wrong[] = {"",    "1,",    ",1",         "5-3",   "1-",          "-1",
                                 "1 2", "1-2-3", "4294967296", "1-5,3", "0-4294967295"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        Seeds seeds;
        Error error;
        assert_false(seeds_parse(wrong[i], &seeds, &error));
        assert_contains(error.message, "--seeds");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_come_in_the_order_given),
                                       cmocka_unit_test(a_bad_list_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
