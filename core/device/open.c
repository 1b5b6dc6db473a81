/* Chooses a backend and reserves the memory that a plan asks for. */
#include "base/memory.h"
#include "device/allowance.h"
#include "device/state.h"

#include <stdlib.h>
#include <string.h>

/* A CUDA context takes about 200 ms to start. The CPU is in fact some three times slower than a
 * plan's work over its threads, so less than this much a thread is not worth the wait. */
static const double WORTH_A_GPU_NS = 70e6;
static const double GIB = 1 << 30;

bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error) {
    static const char *const names[] = {[DEVICE_AUTO] = "auto",
                                        [DEVICE_CPU] = "cpu",
                                        [DEVICE_PORTABLE] = "portable",
                                        [DEVICE_CUDA] = "cuda"};
    for (DeviceKind kind = DEVICE_AUTO; kind <= DEVICE_CUDA; kind++) {
        if (strcmp(text, names[kind]) == 0) {
            *choice = (DeviceChoice){.kind = kind};
            return true;
        }
    }
    const char *number = strncmp(text, "cuda:", 5) == 0 ? text + 5 : "";
    const size_t digits = strspn(number, "0123456789");
    if (digits == 0 || digits > 4 || number[digits]) {
        return FAIL_INPUT(error, "unknown device \"%s\"; use auto, cpu, portable, cuda or cuda:N",
                          text);
    }
    *choice = (DeviceChoice){
        .kind = DEVICE_CUDA, .ordinal = (int)strtol(number, NULL, 10), .is_pinned = true};
    return true;
}

static bool backend_open(DeviceChoice choice, Backend *backend, Error *error) {
    if (choice.kind != DEVICE_CUDA) {
        cpu_backend(choice.kind == DEVICE_PORTABLE, backend);
        return true;
    }
    const char *failure =
        cuda_backend ? cuda_backend(choice.ordinal, backend) : "this build has no CUDA";
    return !failure || FAIL_RUNNING(error, "cannot use cuda:%d: %s", choice.ordinal, failure);
}

static size_t span_bytes(const DeviceOptions *options) {
    return options->plan.peak_bytes + ARENA_ALIGNMENT;
}

static bool side_reserve(Side *side, const DeviceOptions *options, Error *error) {
    const bool on_host = side->backend.target != TARGET_CUDA;
    const size_t needed = span_bytes(options) + (on_host ? options->host_bytes : 0);
    const size_t available = side->backend.available_bytes();
    const char *place = on_host ? "memory" : "GPU memory";
    if (needed > available) {
        return FAIL_INPUT(error,
                          "this needs %.2f GiB of %s and %.2f GiB is free; try a smaller size",
                          (double)needed / GIB, place, (double)available / GIB);
    }
    side->memory = side->backend.reserve(span_bytes(options));
    return side->memory || FAIL_RUNNING(error, "cannot reserve %.2f GiB of %s; try a smaller size",
                                        (double)needed / GIB, place);
}

static bool side_open(Side *side, DeviceChoice choice, const DeviceOptions *options, Error *error) {
    return backend_open(choice, &side->backend, error) && side_reserve(side, options, error);
}

/* A machine without a GPU is ordinary, so only a GPU that cannot take the job earns a notice. */
static bool side_open_gpu_if_useful(Side *side, const DeviceOptions *options) {
    Error error;
    const int runs = options->run_count ? options->run_count : 1;
    if (runs * options->plan.work_ns / options->threads < WORTH_A_GPU_NS ||
        !backend_open((DeviceChoice){.kind = DEVICE_CUDA}, &side->backend, &error)) {
        return false;
    }
    if (!side_reserve(side, options, &error)) {
        notice("using the CPU: %s", error.message);
        return false;
    }
    return true;
}

Device *device_open(const DeviceOptions *options, Error *error) {
    Device *device = memory_new(1, sizeof *device);
    device->options = *options;
    device->options.threads = allowance_set_threads(options->threads);

    const bool on_gpu = options->choice.kind == DEVICE_AUTO &&
                        side_open_gpu_if_useful(&device->main, &device->options);
    if ((on_gpu || side_open(&device->main, options->choice, options, error)) &&
        (options->twin.kind == DEVICE_NONE ||
         side_open(&device->twin, options->twin, options, error))) {
        return device;
    }
    device_close(device);
    return NULL;
}

Device *device_open_planner(void) {
    Device *device = memory_new(1, sizeof *device);
    device->planning = true;
    return device;
}

static void side_close(Side *side, const DeviceOptions *options) {
    if (side->memory) {
        if (side->backend.target != TARGET_CUDA) {
            ASAN_UNPOISON_MEMORY_REGION(side->memory, span_bytes(options));
        }
        side->backend.release(side->memory, span_bytes(options));
    }
}

void device_close(Device *device) {
    if (device) {
        side_close(&device->main, &device->options);
        side_close(&device->twin, &device->options);
        device_forget_times(device);
        free(device);
    }
}
