/* Takes a preset's text to a volume. */
#include "volume/volume_fixture.h"

#include "base/test.h"
#include "device/device_fixture.h"
#include "volume/quoted_fixture.h"

enum { TEST_EDITS = 16 };

bool test_design_read(TestVolume *test, const char *text, Error *error) {
    *test = (TestVolume){0};
    return test_quoted_parse(&test->preset, "test", error, "%s", text) &&
           design_read(&test->design, &test->preset, error);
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
