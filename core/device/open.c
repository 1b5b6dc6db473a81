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

/* A display's watchdog allows about 2 s. The rest is for slices that differ from their samples. */
static const double SLICE_USUAL_MS = 50;
/* A slice's items for each multiprocessor, at the least. It may have a third of them. */
enum { LEAST_ITEMS_EACH = 768 };

static bool gpu_is_given_up;

void gpu_give_up(bool gives_up) {
    gpu_is_given_up = gives_up;
}

int gpu_ordinal(DeviceChoice choice, int count) {
    return choice.is_pinned || count < 1 ? choice.ordinal : choice.ordinal % count;
}

bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error) {
    static const char *const names[] = {[DEVICE_AUTO] = "auto",
                                        [DEVICE_CPU] = "cpu",
                                        [DEVICE_AVX2] = "avx2",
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
        return FAIL_INPUT(
            error, "unknown device \"%s\"; use auto, cpu, avx2, portable, cuda or cuda:N", text);
    }
    *choice = (DeviceChoice){
        .kind = DEVICE_CUDA, .ordinal = (int)strtol(number, NULL, 10), .is_pinned = true};
    return true;
}

static bool gpu_open(const Device *device, Side *side, DeviceChoice choice, Error *error) {
    Backend *backend = &side->backend;
    GpuOpen *opener = device->options.open_gpu ? device->options.open_gpu : cuda_backend;
    backend->ordinal = gpu_ordinal(choice, 1);
    const char *failure = opener ? opener(choice, backend) : "this build has no CUDA";
    if (failure) {
        return FAIL_RUNNING(error, "cannot use cuda:%d: %s", backend->ordinal, failure);
    }
    const GpuSettings *settings = &device->gpu;
    Pacer *pacer = &side->pacer;
    const bool is_usual = settings->slice_ms < 0 && backend->has_watchdog;
    pacer->most_ms = is_usual ? SLICE_USUAL_MS : settings->slice_ms;
    pacer->least_items = backend->processors * LEAST_ITEMS_EACH;
    pacer->times_all = device->options.time_kernels;
    if (settings->fault && settings->fault_after == 0 && backend->provoke) {
        backend->provoke(settings->fault, NULL);
    }
    return true;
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

static bool side_open(const Device *device, Side *side, DeviceChoice choice, Error *error) {
    if (choice.kind != DEVICE_CUDA) {
        cpu_backend(choice.kind, &side->backend);
    } else if (!gpu_open(device, side, choice, error)) {
        return false;
    }
    return side_reserve(side, &device->options, error);
}

/* A machine without a GPU is ordinary, so only a GPU that cannot take the job earns a notice. */
static bool gpu_open_if_useful(Device *device) {
    const DeviceOptions *options = &device->options;
    const int runs = options->run_count ? options->run_count : 1;
    const bool is_small = runs * options->plan.work_ns / options->threads < WORTH_A_GPU_NS;
    if (gpu_is_given_up || (is_small && !options->open_gpu)) {
        return false;
    }
    Error error;
    const bool is_open = gpu_open(device, &device->main, options->choice, &error);
    if (is_open && side_reserve(&device->main, options, &error)) {
        return true;
    }
    if (device->main.backend.is_installed) {
        notice("using the CPU: %s", error.message);
    }
    gpu_give_up(!is_open);
    return false;
}

static bool sides_open(Device *device, Error *error) {
    const DeviceOptions *options = &device->options;
    const bool has_twin = options->twin.kind != DEVICE_NONE;
    const bool on_gpu = options->choice.kind == DEVICE_AUTO && gpu_open_if_useful(device);
    if (!on_gpu && !side_open(device, &device->main, options->choice, error)) {
        return false;
    }
    /* A twin mirrors the arena by its offsets. */
    device->gpu.blocks_apart &= device->main.backend.target == TARGET_CUDA && !has_twin;
    return !has_twin || side_open(device, &device->twin, options->twin, error);
}

Device *device_open(const DeviceOptions *options, Error *error) {
    Device *device = memory_new(1, sizeof *device);
    device->options = *options;
    device->options.threads = allowance_set_threads(options->threads);

    if (gpu_settings_read(&device->gpu, error) && sides_open(device, error)) {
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
        device_release(device, 0);
        side_close(&device->main, &device->options);
        side_close(&device->twin, &device->options);
        device_forget_times(device);
        free(device);
    }
}
