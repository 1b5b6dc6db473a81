/* The names of frames. */
#include "job/frame_name.h"

#include "base/array.h"
#include "base/test.h"

#include <stdlib.h>

static void only_a_number_is_filled_in_and_every_other_percent_is_text(void **state) {
    (void)state;
    static const struct {
        const char *pattern, *name;
        int count;
    } cases[] = {{"f/%04d.png", "f/0017.png", 1},
                 {"%d", "17", 1},
                 {"%3d", "017", 1},
                 {"%01d", "17", 1},
                 {"%s%n-%d%", "%s%n-17%", 1},
                 {"100%%d", "100%17", 1},
                 {"%-4d %x %", "%-4d %x %", 0},
                 {"%100d %0100d", "%100d %0100d", 0},
                 {"%d/%02d", "17/%02d", 2}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *name = frame_name_new(cases[i].pattern, 17);
        assert_string_equal(name, cases[i].name);
        assert_int_equal(frame_name_count_patterns(cases[i].pattern), cases[i].count);
        free(name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_number_is_filled_in_and_every_other_percent_is_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
