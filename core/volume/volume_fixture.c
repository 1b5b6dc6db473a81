/* Takes a preset's text to a volume. */
#include "volume/volume_fixture.h"

#include "base/memory.h"
#include "base/test.h"
#include "device/device_fixture.h"

#include <stdlib.h>
#include <string.h>

enum { TEST_EDITS = 16 };

bool test_design_read(TestVolume *test, const char *text, Error *error) {
    *test = (TestVolume){0};
    char *json = text_new("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const bool read = draft_parse(&test->preset.draft, "test", json, error) &&
                      design_read(&test->design, &test->preset, error);
    free(json);
    return read;
}

void test_volume_open(TestVolume *test, const char *text, size_t bytes) {
    Error error;
    if (!test_design_read(test, text, &error)) {
        fail_msg("%s", error.message);
    }
    test->device = test_device_open(bytes);
    volume_begin(&test->volume, test->device, &test->design, TEST_EDITS);
}

void test_volume_close(TestVolume *test) {
    if (test->device) {
        volume_end(&test->volume);
        test_device_close(test->device);
    }
    design_free(&test->design);
    preset_free(&test->preset);
}
