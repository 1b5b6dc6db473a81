/* Scenes with keyframes, for tests. */
#pragma once
#include "render/scene.h"

/* A scene with the JSON that its keyframes and orientation point into. */
typedef struct {
    Json json;
    cJSON *root;
    Scene scene;
} TestScene;

/* `members` is what stands between the braces of `scene`. */
void test_scene_keep(TestScene *read, const char *members);
void test_scene_free(TestScene *read);
