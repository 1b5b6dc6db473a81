/* Real faults to rehearse with. None outlasts the process. */
#include "hooks.h"

enum { RACERS = 64 };

static __global__ void planted_trap(void) {
    __trap();
}

static __global__ void planted_overrun(char *past_block) {
    *past_block = 0;
}

static __global__ void planted_race(void) {
    __shared__ volatile unsigned word;
    word = word + threadIdx.x;
}

static void memory_exhaust(void) {
    void *taken = NULL;
    for (size_t bytes = (size_t)1 << 40; bytes >= 1 << 16;) {
        bytes = cudaMalloc(&taken, bytes) == cudaSuccess ? bytes : bytes / 2;
    }
    cudaGetLastError();
}

void cuda_provoke(GpuFault fault, char *past_block) {
    if (fault == GPU_FAULT_TRAP) {
        planted_trap<<<1, 1>>>();
    } else if (fault == GPU_FAULT_MEMORY) {
        memory_exhaust();
    } else if (fault == GPU_FAULT_OVERRUN) {
        planted_overrun<<<1, 1>>>(past_block);
    } else {
        planted_race<<<1, RACERS>>>();
    }
}
