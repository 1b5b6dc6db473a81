/* Takes a preset's text to a story. */
#include "orbit/story_fixture.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

static Eye eye_at(void *context, double time_s) {
    (void)time_s;
    return ((const TestStory *)context)->eye;
}

void test_story_open(TestStory *test, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    TestVolume *place = &test->place;
    test_volume_open(place, text, 64 << 20);
    free(text);
    Error error;
    assert_ok(script_read(&test->script, &place->preset, &place->design, &error), error);
    volume_weigh(&place->volume);
    volume_solve(&place->volume);
    test->eye = (Eye){{0, -100, 0}, {0, 1, 0}, {0, 0, 1}};
    story_begin(&test->story, &place->volume, &test->script,
                (Lookout){test->script.ridden < 0 ? eye_at : NULL, test, 24});
}

void test_story_close(TestStory *test) {
    script_free(&test->script);
    test_volume_close(&test->place);
}

Posture test_story_posture(TestStory *test, int mover, double time_s) {
    story_seek(&test->story, time_s);
    Posture posture;
    device_download(test->place.device, &posture, test->story.troupe.poses + mover, sizeof posture);
    Error error;
    assert_ok(device_finish(test->place.device, &error), error);
    return posture;
}
