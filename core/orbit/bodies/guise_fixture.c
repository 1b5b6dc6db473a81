/* Wraps a value in a preset. */
#include "orbit/bodies/guise_fixture.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

TestGuise test_guise_load(GuiseKind kind, const char *value) {
    TestGuise test = {0};
    char *text = text_new("{\n'it': %s }", value);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    assert_ok(draft_parse(&test.owner.draft, "in/system.json", text, &test.error), test.error);
    free(text);
    test.guise = guise_load(&test.owner, json_member(test.owner.draft.root, "it"), "bodies[0]",
                            kind, &test.error);
    return test;
}

void test_guise_free(TestGuise *test) {
    guise_free(test->guise);
    preset_free(&test->owner);
}
