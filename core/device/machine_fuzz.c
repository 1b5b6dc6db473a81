/* The machine that a harness sees, through the linker's --wrap. Its memory is small, so whatever
 * asks for much must be refused. Its kernels are portable and unoptimised, so it takes no long job
 * that an input asks for.
 */
#include "device/device.h"

enum { MACHINE_BYTES = 64 << 20 };

static const double MOST_WORK_NS = 20e6;

typedef Device *DeviceOpener(const DeviceOptions *options, Error *error);
DeviceOpener real_device_open __asm__("__real_device_open");
DeviceOpener small_device_open __asm__("__wrap_device_open");
size_t small_available_bytes(void) __asm__("__wrap_host_available_bytes");

size_t small_available_bytes(void) {
    return MACHINE_BYTES;
}

Device *small_device_open(const DeviceOptions *options, Error *error) {
    const bool is_harness_own = options->choice.kind == DEVICE_PORTABLE;
    if (!is_harness_own &&
        (options->plan.work_ns > MOST_WORK_NS || options->plan.peak_bytes > MACHINE_BYTES)) {
        error_set(error, ERROR_INPUT, "this is too much work to fuzz");
        return NULL;
    }
    DeviceOptions portable = *options;
    portable.choice = (DeviceChoice){.kind = DEVICE_PORTABLE};
    portable.threads = 1;
    return real_device_open(&portable, error);
}
