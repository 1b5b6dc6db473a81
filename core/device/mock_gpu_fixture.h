/* GPUs for tests, which the CPU plays. Give the result of mock_gpus to DeviceOptions.open_gpu:
 *
 *   options.open_gpu = mock_gpus((MockGpus){.count = 1, .failing_launch = 40});
 *
 * Under `auto` they take even the smallest job. Each call starts afresh, as a new process would. */
#pragma once
#include "device/device.h"

typedef struct {
    int count;           /* 0 is a machine without any */
    size_t bytes;        /* of each; 0 is as much as the host has */
    const char *refusal; /* why they cannot start, or NULL */
    /* Counted from 1 over all jobs; 0 is never. As on a real card, a launch's failure shows only
     * at the next wait, and from then on nothing works. */
    int failing_launch, failing_transfer, failing_reservation;
} MockGpus;

typedef struct {
    int opens, launches, transfers, reservations;
    size_t held_bytes;
} MockGpuUse;

GpuOpen *mock_gpus(MockGpus gpus);
MockGpuUse mock_gpu_use(void);
