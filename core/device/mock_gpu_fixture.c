/* Wraps the CPU's backend. */
#include "device/mock_gpu_fixture.h"

#include "device/backend.h"

#include <stdio.h>
#include <string.h>

enum { STALE_BYTE = 0xa5 };

static MockGpus mocks;
static MockGpuUse use;
static Backend host;
static const char *failure;

static size_t available_bytes(void) {
    return mocks.bytes ? mocks.bytes - use.held_bytes : host.available_bytes();
}

static void *reserve(size_t bytes) {
    void *memory = ++use.reservations == mocks.failing_reservation ? NULL : host.reserve(bytes);
    if (memory) {
        memset(memory, STALE_BYTE, bytes);
        use.held_bytes += bytes;
    }
    return memory;
}

static void release(void *memory, size_t bytes) {
    host.release(memory, bytes);
    use.held_bytes -= bytes;
}

static const char *transfer(void *to, const void *from, size_t bytes) {
    if (++use.transfers == mocks.failing_transfer) {
        failure = "the mock transfer failed";
    }
    return failure ? failure : host.transfer(to, from, bytes);
}

static const char *status(bool wait) {
    return wait ? failure : NULL;
}

static void launch(const Kernel *kernel, const Launch *what, Pacer *pacer) {
    (void)pacer;
    if (++use.launches == mocks.failing_launch) {
        failure = "the mock launch failed";
    }
    if (!failure) {
        cpu_launch(host.target, kernel, what);
    }
}

static const char *mock_open(DeviceChoice choice, Backend *backend) {
    use.opens++;
    *backend = (Backend){.target = TARGET_CUDA,
                         .is_installed = mocks.count > 0,
                         .ordinal = gpu_ordinal(choice, mocks.count),
                         .available_bytes = available_bytes,
                         .reserve = reserve,
                         .release = release,
                         .transfer = transfer,
                         .status = status,
                         .stamp = host.stamp,
                         .ms_between = host.ms_between,
                         .launch = launch};
    snprintf(backend->name, sizeof backend->name, "mock GPU %d", backend->ordinal);
    return backend->ordinal >= mocks.count ? "there is no such GPU" : mocks.refusal;
}

GpuOpen *mock_gpus(MockGpus gpus) {
    mocks = gpus;
    use = (MockGpuUse){0};
    failure = NULL;
    cpu_backend(DEVICE_CPU, &host);
    gpu_give_up(false);
    return mock_open;
}

MockGpuUse mock_gpu_use(void) {
    return use;
}
