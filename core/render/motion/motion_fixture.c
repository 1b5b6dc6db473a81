/* Reads a scene and keeps its JSON. */
#include "render/motion/motion_fixture.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

void test_scene_keep(TestScene *read, const char *members) {
    Error error;
    *read = (TestScene){0};
    char *text = text_new("{\"scene\": {%s}}", members);
    read->root = json_parse(&read->json, "test.json", text, strlen(text), &error);
    free(text);
    assert_ok(read->root && scene_read(&read->json, read->root, &read->scene, &error), error);
}

void test_scene_free(TestScene *read) {
    cJSON_Delete(read->root);
    json_free(&read->json);
}
