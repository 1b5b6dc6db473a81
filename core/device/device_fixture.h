/* A device for tests. Every launch on it is twin-checked: the CPU's widest vectors against
 * portable C, or with TELLUS_TEST_DEVICE=cuda the GPU against the CPU. */
#pragma once
#include "device/device.h"

Device *test_device_open(size_t bytes);

/* Fails the test if the device has failed. */
void test_device_close(Device *device);

/* A copy on the device, and a copy on the host that the caller frees. */
void *test_upload(Device *device, const void *host, size_t bytes);
void *test_download(Device *device, const void *from, size_t bytes);
