/* Opens the device that the environment names. */
#include "device/device_fixture.h"

#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>

Device *test_device_open(size_t bytes) {
    Error error;
    const char *name = getenv("TELLUS_TEST_DEVICE");
    DeviceOptions options = {.plan = {.peak_bytes = bytes}};
    assert_ok(device_choice_parse(name ? name : "cpu", &options.choice, &error), error);
    options.twin.kind = options.choice.kind == DEVICE_CPU ? DEVICE_PORTABLE : DEVICE_CPU;
    Device *device = device_open(&options, &error);
    assert_ok(device, error);
    return device;
}

void test_device_close(Device *device) {
    Error error;
    const bool finished = device_finish(device, &error);
    device_close(device);
    assert_ok(finished, error);
}

void *test_upload(Device *device, const void *host, size_t bytes) {
    void *copy = device_alloc(device, bytes);
    device_upload(device, copy, host, bytes);
    return copy;
}

void *test_download(Device *device, const void *from, size_t bytes) {
    Error error;
    assert_ok(device_finish(device, &error), error);
    void *copy = memory_new(bytes, 1);
    device_download(device, copy, from, bytes);
    return copy;
}
