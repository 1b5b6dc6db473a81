/* The inside of a Device, for the files of this folder alone. */
#pragma once
#include "base/arena.h"
#include "device/backend.h"
#include "device/device.h"

/* Under ASan the gap after each block is guarded. */
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, bytes) ((void)0)
#endif

/* A backend, with the span that the arena's offsets refer to. */
typedef struct {
    Backend backend;
    char *memory; /* NULL where there is none: a planner, or an unused twin */
} Side;

struct Device {
    DeviceOptions options;
    bool planning;
    Side main, twin;
    Arena arena;
    double work_ns;
    Error error;
    bool is_lost;
    char step[128];
    double step_began_ms;
    Timings steps, kernels;
    const Kernel *stamped[BACKEND_STAMPS / 2]; /* launches whose times are still to be read */
    int stamped_count;
};

/* Makes a backend's failure, if there is one, the device's error. */
void device_note(Device *device, const Side *side, const char *doing, const char *failure);

/* twin.c */
void twin_alloc(Device *device, Block block);
void twin_run(Device *device, const Kernel *kernel, const Launch *launch);
