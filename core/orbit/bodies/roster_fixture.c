/* Reads the bodies of a preset without the rest of a system. */
#include "orbit/bodies/roster_fixture.h"

#include "base/test.h"
#include "volume/quoted_fixture.h"

static double number_or_one(const cJSON *root, const char *key) {
    const cJSON *number = json_member(root, key);
    return number ? number->valuedouble : 1;
}

void test_roster_try(TestRoster *test, const char *text, const char *assignment) {
    *test = (TestRoster){0};
    Draft *draft = &test->preset.draft;
    const bool is_parsed =
        test_quoted_parse(&test->preset, "in/system.json", &test->error, "%s", text) &&
        (!assignment || draft_set(draft, assignment, &test->error));
    test->preset.settings.seed = (uint32_t)number_or_one(draft->root, "seed");
    test->is_read =
        is_parsed && roster_read(&test->roster, &test->preset, json_member(draft->root, "bodies"),
                                 number_or_one(draft->root, "g"), &test->error);
}

void test_roster_read(TestRoster *test, const char *text) {
    test_roster_try(test, text, NULL);
    assert_ok(test->is_read, test->error);
}

void test_roster_free(TestRoster *test) {
    roster_free(&test->roster);
    preset_free(&test->preset);
}

const Orbiter *test_roster_body(const TestRoster *test, const char *name) {
    Error error;
    const int body = roster_find(&test->roster, name, &error);
    assert_ok(body >= 0, error);
    return &test->roster.bodies[body];
}

void assert_roster_refused(const char *text, const char *reason) {
    TestRoster test;
    test_roster_try(&test, text, NULL);
    if (test.is_read) {
        fail_msg("%s is not refused with \"%s\"", text, reason);
    }
    assert_int_equal(test.error.kind, ERROR_INPUT);
    assert_contains(test.error.message, reason);
    test_roster_free(&test);
}

void assert_vector_near(Vec3d seen, Vec3d wanted, double tolerance) {
    if (!(vec3d_length(vec3d_sub(seen, wanted)) <= tolerance)) {
        fail_msg("(%.17g, %.17g, %.17g) is not within %g of (%.17g, %.17g, %.17g)", seen.x, seen.y,
                 seen.z, tolerance, wanted.x, wanted.y, wanted.z);
    }
}
