/* What the CPU and CUDA each provide to device.c. A failure is a text, and success is NULL. */
#pragma once
#include "device/device.h"
#include "device/gpu_settings.h"
#include "device/slices.h"

enum { BACKEND_STAMPS = 1024 };

struct Backend {
    Target target;
    char name[128];
    size_t (*available_bytes)(void);
    void *(*reserve)(size_t bytes); /* NULL if it cannot */
    void (*release)(void *memory, size_t bytes);
    /* Makes it a fault for the host to touch this memory, or ends that. NULL where it always is. */
    void (*bar)(void *memory, size_t bytes, bool barred);
    /* Between the host and this backend, either way, after all earlier launches. */
    const char *(*transfer)(void *to, const void *from, size_t bytes);
    /* The first failure among the launches so far; `wait` lets them finish first. */
    const char *(*status)(bool wait);
    /* Notes in a slot the moment at which the launches so far will have finished. */
    void (*stamp)(int slot);
    double (*ms_between)(int first_slot, int second_slot);

    /* The rest is for a GPU. */
    bool is_installed; /* even if it could not be opened */
    bool has_watchdog;
    int ordinal, processors;
    void (*launch)(const Kernel *kernel, const Launch *launch, Pacer *pacer);
    void (*profile)(bool is_on);                       /* may be NULL */
    void (*provoke)(GpuFault fault, char *past_block); /* may be NULL */
};

/* With the widest vectors that this processor has and that kind allows. */
void cpu_backend(DeviceKind kind, Backend *backend);

/* A scalar kernel has no AVX-512 build, which would gain it little, and takes its AVX2 one. */
void cpu_launch(Target target, const Kernel *kernel, const Launch *launch);

/* Defined in cuda/, and absent from a CPU-only build. */
__attribute__((weak)) GpuOpen cuda_backend;

/* Which of `count` GPUs is meant. It may be none of them. */
int gpu_ordinal(DeviceChoice choice, int count);

/* Whether `auto` is to leave the GPU alone from now on, in this process. */
void gpu_give_up(bool gives_up);
