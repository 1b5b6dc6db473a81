/* The one door to a CPU or a GPU. Host loops are written once against it.
 *
 * Errors are sticky: after the first, every call does nothing and downloads give zeros, so code
 * launches freely and asks device_finish once. A planning device does nothing from the start. It
 * only adds up memory and work, so running a job on it tells exactly what the job will need. For
 * that to hold, what a job allocates must not depend on what it downloads. */
#pragma once
#include "base/error.h"
#include "base/timing.h"
#include "device/kernel.h"

#include <stdint.h>

typedef struct Device Device;

typedef enum {
    DEVICE_NONE,
    DEVICE_AUTO,
    DEVICE_CPU,
    DEVICE_AVX2,
    DEVICE_PORTABLE,
    DEVICE_CUDA
} DeviceKind;

typedef struct {
    DeviceKind kind;
    int ordinal;    /* which GPU */
    bool is_pinned; /* otherwise the ordinal counts round the GPUs that there are */
} DeviceChoice;

typedef struct Backend Backend;

/* Fills in the backend, or says why it cannot. */
typedef const char *GpuOpen(DeviceChoice choice, Backend *backend);

typedef struct {
    size_t peak_bytes;
    double work_ns; /* roughly, on one core */
} Plan;

typedef struct {
    DeviceChoice choice;
    DeviceChoice twin; /* repeats every launch there, and fails at the first that differs */
    int threads;       /* 0: the cores that this process may use */
    bool time_kernels;
    Plan plan;
    size_t host_bytes; /* what the job needs beside the device's memory */
    /* For one of several like jobs in one process, which share a GPU's start and a progress bar. */
    int run_count, runs_before;
    void (*progress)(const char *step, double fraction);
    GpuOpen *open_gpu; /* NULL for CUDA */
} DeviceOptions;

typedef struct {
    const char *kind; /* "cpu" or "cuda" */
    const char *name; /* the card, or the instruction set */
    int ordinal;      /* which GPU */
    int threads;
    Plan used;
    Timings steps, kernels;
} DeviceRecord;

/* "auto", "cpu", "avx2", "portable", "cuda" or "cuda:N". */
bool device_choice_parse(const char *text, DeviceChoice *choice, Error *error);

Device *device_open(const DeviceOptions *options, Error *error);
Device *device_open_planner(void);
void device_close(Device *device);

size_t host_available_bytes(void);

/* False when planning, or after an error. */
bool device_is_live(const Device *device);

/* Whether a GPU itself has failed, so that another device may well do the same work. */
bool device_is_lost(const Device *device);

/* Adds to a planner's work, in place of launches that would only repeat earlier ones. */
void device_plan_more(Device *device, double work_ns);

/* How many of `most` items to take through a chain of kernels together: all on a GPU, and on a CPU
 * as many as keep its threads busy and its caches warm. No result may depend on it. */
int device_batch_items(const Device *device, int most);

/* Waits for all launches and ends the current step. False if anything failed. */
bool device_finish(Device *device, Error *error);

/* What follows is timed under this name, until the next step or device_finish. */
void device_step(Device *device, const char *name);

/* Complete as of the last device_finish, and valid until the next call on the device. */
DeviceRecord device_record(const Device *device);

/* Starts the record's timings afresh. Call it after device_finish. */
void device_forget_times(Device *device);

/* Tells a GPU's profiler, if one is attached, when to look. */
void device_profile(const Device *device, bool is_on);

/* Memory is a stack: a release frees all that was allocated since the mark. New memory is unset,
 * unless zeros are asked for. */
void *device_alloc(Device *device, size_t bytes);
void *device_alloc_zeros(Device *device, int words);
int device_mark(const Device *device);
void device_release(Device *device, int mark);
#define DEVICE_NEW(device, type, count)                                                            \
    ((type *)device_alloc(device, sizeof(type) * (size_t)(count)))

void device_upload(Device *device, void *to, const void *host, size_t bytes);
void device_download(Device *device, void *host, const void *from, size_t bytes);

/* Both count in 32-bit words. */
void device_copy(Device *device, void *to, const void *from, int words);
void device_fill(Device *device, void *to, uint32_t word, int words);

void device_run(Device *device, const Kernel *kernel, const void *args, int width, int height);

#define RUN_GRID(device, kernel, width, height, ...)                                               \
    device_run(device, &(kernel), &(kernel##_args){__VA_ARGS__}, width, height)
#define RUN_LIST(device, kernel, count, ...) RUN_GRID(device, kernel, count, 1, __VA_ARGS__)
