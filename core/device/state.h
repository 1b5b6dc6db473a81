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
    Pacer pacer;
} Side;

/* A launch whose time is still to be read. */
typedef struct {
    const Kernel *kernel;
    double longest_ms; /* of its slices, or 0 if it was whole */
} Stamped;

struct Device {
    DeviceOptions options;
    bool planning;
    Side main, twin;
    GpuSettings gpu;
    Arena arena;
    char *apart[ARENA_MAX_BLOCKS]; /* under gpu.blocks_apart, where each block really lies */
    double work_ns;
    Error error;
    bool is_lost;
    char step[128];
    double step_began_ms;
    Timings steps, kernels;
    Stamped stamped[BACKEND_STAMPS / 2];
    int stamped_count;
};

/* Makes a backend's failure, if there is one, the device's error. */
void device_note(Device *device, const Side *side, const char *doing, const char *failure);

void side_launch(Side *side, const Kernel *kernel, const Launch *launch);

/* The first byte after the newest block, or NULL if there is none. */
char *device_past_block(const Device *device);

/* twin.c */
void twin_alloc(Device *device, Block block);
void twin_run(Device *device, const Kernel *kernel, const Launch *launch);
