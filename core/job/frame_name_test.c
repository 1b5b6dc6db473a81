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

static void a_pattern_covers_its_frames_and_no_other_file(void **state) {
    (void)state;
    assert_true(frame_name_covers("f%d.png", 0, 0, "f0.png"));
    assert_true(frame_name_covers("2/1%03d5.png", 0, 99, "./2/10175.png"));
    assert_true(frame_name_covers("%d/f.png", 5, 17, "17/f.png"));
    assert_false(frame_name_covers("f%d.png", 0, 16, "f17.png"));
    assert_false(frame_name_covers("f%d.png", 1, 16, "f0.png"));
    assert_false(frame_name_covers("f%02d.png", 0, 16, "f7.png"));
    assert_false(frame_name_covers("f%d.png", 0, 999999, "f99999999999999999999.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_number_is_filled_in_and_every_other_percent_is_text),
        cmocka_unit_test(a_pattern_covers_its_frames_and_no_other_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
