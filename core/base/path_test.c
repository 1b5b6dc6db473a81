/* Paths are joined and related as text. */
#include "base/path.h"

#include "base/test.h"

#include <stdlib.h>

static void assert_path(char *path, const char *expected) {
    assert_string_equal(path, expected);
    free(path);
}

static void a_name_is_taken_from_its_owners_folder(void **state) {
    (void)state;
    assert_path(path_beside("a/b.json", "c.tif"), "a/c.tif");
    assert_path(path_beside("b.json", "c.tif"), "c.tif");
    assert_path(path_beside("a/b.json", "/c.tif"), "/c.tif");
}

static void a_relative_path_leads_from_its_owner(void **state) {
    (void)state;
    assert_path(path_relative("none/deep/out.exr", "none/dem/in.tif"), "../dem/in.tif");
    assert_path(path_relative("out.exr", "./none/../in.tif"), "in.tif");
    assert_path(path_relative("/none/ab/out.exr", "/none/abc/in.tif"), "../abc/in.tif");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_taken_from_its_owners_folder),
        cmocka_unit_test(a_relative_path_leads_from_its_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
