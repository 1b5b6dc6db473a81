/* What the environment asks of a GPU. man/gpus.md describes each variable. */
#pragma once
#include "base/error.h"

typedef enum {
    GPU_FAULT_NONE,
    GPU_FAULT_TRAP,    /* a kernel stops with an error */
    GPU_FAULT_MEMORY,  /* all free memory is taken */
    GPU_FAULT_OVERRUN, /* a kernel writes one byte past a block, where nothing lies */
    GPU_FAULT_RACE,    /* two threads write one word that nothing reads */
} GpuFault;

typedef struct {
    double slice_ms; /* below 0 if not given */
    bool blocks_apart;
    GpuFault fault;
    int fault_after; /* so many of the process's launches */
} GpuSettings;

bool gpu_settings_read(GpuSettings *settings, Error *error);
