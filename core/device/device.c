/* Launches kernels, and keeps the account of their errors, time and progress. */
#include "base/array.h"
#include "base/clock.h"
#include "device/state.h"

#include <stdio.h>

bool device_is_live(const Device *device) {
    return !device->planning && device->error.kind == ERROR_NONE;
}

bool device_is_lost(const Device *device) {
    return device->is_lost;
}

static void progress_tell(const Device *device) {
    const DeviceOptions *options = &device->options;
    const double runs = options->runs_before + device->work_ns / options->plan.work_ns;
    options->progress(device->step, runs / (options->run_count ? options->run_count : 1));
}

void device_plan_more(Device *device, double work_ns) {
    device->work_ns += work_ns;
    if (device_is_live(device) && device->options.progress && work_ns > 0) {
        progress_tell(device);
    }
}

int device_batch_items(const Device *device, int most) {
    const int items_a_thread = 1 << 14;
    const bool is_cpu = !device->planning && device->main.backend.target != TARGET_CUDA;
    const int busy = items_a_thread * device->options.threads;
    return is_cpu && busy < most ? busy : most;
}

void device_note(Device *device, const Side *side, const char *doing, const char *failure) {
    if (failure && device->error.kind == ERROR_NONE) {
        error_set(&device->error, ERROR_RUNNING, "%s: %s: %s", side->backend.name, doing, failure);
        /* A twin's loss is not mended by moving the work that it checks. */
        device->is_lost = side == &device->main && side->backend.target == TARGET_CUDA;
        if (device->is_lost) {
            gpu_give_up(true);
        }
    }
}

static void wait_for_launches(Device *device) {
    const Backend *backend = &device->main.backend;
    if (device_is_live(device)) {
        device_note(device, &device->main, device->step, backend->status(true));
    }
    for (int i = 0; i < device->stamped_count && device_is_live(device); i++) {
        const Stamped *launch = &device->stamped[i];
        const double ms = backend->ms_between(2 * i, 2 * i + 1);
        timings_join(&device->kernels,
                     &(Timing){.name = (char *)launch->kernel->name,
                               .ms = ms,
                               .longest_ms = launch->longest_ms > 0 ? launch->longest_ms : ms,
                               .count = 1});
    }
    device->stamped_count = 0;
}

void device_step(Device *device, const char *name) {
    wait_for_launches(device);
    const double now_ms = clock_ms();
    if (device->step[0]) {
        timings_add(&device->steps, device->step, now_ms - device->step_began_ms);
    }
    snprintf(device->step, sizeof device->step, "%s", name);
    device->step_began_ms = now_ms;
}

bool device_finish(Device *device, Error *error) {
    device_step(device, "");
    if (device->error.kind != ERROR_NONE) {
        *error = device->error;
        return false;
    }
    return true;
}

DeviceRecord device_record(const Device *device) {
    return (DeviceRecord){.kind = device->main.backend.target == TARGET_CUDA ? "cuda" : "cpu",
                          .name = device->main.backend.name,
                          .ordinal = device->main.backend.ordinal,
                          .threads = device->options.threads,
                          .used = {device->arena.peak_bytes, device->work_ns},
                          .steps = device->steps,
                          .kernels = device->kernels};
}

void device_forget_times(Device *device) {
    timings_free(&device->steps);
    timings_free(&device->kernels);
}

void device_profile(const Device *device, bool is_on) {
    if (device_is_live(device) && device->main.backend.profile) {
        device->main.backend.profile(is_on);
    }
}

void side_launch(Side *side, const Kernel *kernel, const Launch *launch) {
    if (side->backend.launch) {
        side->pacer.longest_ms = 0;
        side->backend.launch(kernel, launch, &side->pacer);
    } else {
        cpu_launch(side->backend.target, kernel, launch);
    }
}

static void fault_provoke_if_due(const Device *device) {
    static int launches;
    const Backend *backend = &device->main.backend;
    if (device->gpu.fault && backend->provoke && launches < device->gpu.fault_after &&
        ++launches == device->gpu.fault_after) {
        backend->provoke(device->gpu.fault, device_past_block(device));
    }
}

static void launch_timed(Device *device, const Kernel *kernel, const Launch *launch) {
    const Backend *backend = &device->main.backend;
    const int slot = 2 * device->stamped_count;
    if (device->options.time_kernels) {
        backend->stamp(slot);
    }
    side_launch(&device->main, kernel, launch);
    device_note(device, &device->main, kernel->name, backend->status(false));
    if (device->options.time_kernels) {
        backend->stamp(slot + 1);
        device->stamped[device->stamped_count++] = (Stamped){kernel, device->main.pacer.longest_ms};
    }
    if (device->stamped_count == COUNT_OF(device->stamped)) {
        wait_for_launches(device);
    }
}

void device_run(Device *device, const Kernel *kernel, const void *args, int width, int height) {
    const size_t items = (size_t)width * (size_t)height;
    const int mark = device_mark(device);
    Launch launch = {.args = args, .width = width, .height = height};
    if (kernel->scratch_bytes) {
        launch.scratch =
            device_alloc(device, KERNEL_SCRATCH_HEADER + kernel->scratch_bytes * items);
    }
    device->work_ns += (double)items * kernel->cost_ns;
    if (items > 0 && device_is_live(device)) {
        launch_timed(device, kernel, &launch);
        fault_provoke_if_due(device);
        if (device->twin.memory && device_is_live(device)) {
            twin_run(device, kernel, &launch);
        }
        if (device->options.progress) {
            progress_tell(device);
        }
    }
    device_release(device, mark);
}
