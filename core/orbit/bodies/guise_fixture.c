/* Wraps a value in a preset. */
#include "orbit/bodies/guise_fixture.h"

#include "base/test.h"
#include "volume/quoted_fixture.h"

TestGuise test_guise_load(GuiseKind kind, const char *value) {
    TestGuise test = {0};
    assert_ok(test_quoted_parse(&test.owner, "in/system.json", &test.error, "{\n'it': %s }", value),
              test.error);
    test.guise = guise_load(&test.owner, json_member(test.owner.draft.root, "it"), "bodies[0]",
                            kind, &test.error);
    return test;
}

void test_guise_free(TestGuise *test) {
    guise_free(test->guise);
    preset_free(&test->owner);
}
