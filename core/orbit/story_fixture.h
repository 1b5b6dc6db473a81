/* A story for tests, from a preset's text. */
#pragma once
#include "orbit/story.h"
#include "volume/volume_fixture.h"

typedef struct {
    TestVolume place;
    Script script;
    Story story;
    Eye eye; /* of its camera, where that rides nothing */
} TestStory;

/* The grid is solved. The text has ' for ". */
void test_story_open(TestStory *test, const char *format, ...) PRINTF_LIKE(2, 3);
void test_story_close(TestStory *test);

/* Seeks that time. */
Posture test_story_posture(TestStory *test, int mover, double time_s);
