/* CUDA as a backend. Everything runs in order on the default stream. */
extern "C" {
#include "device/backend.h"
}

#include <stdio.h>
#include <stdlib.h>

static cudaEvent_t stamps[BACKEND_STAMPS];

static const char *failure(cudaError_t result) {
    return result == cudaSuccess ? NULL : cudaGetErrorString(result);
}

static size_t available_bytes(void) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    return free_bytes;
}

static void *reserve(size_t bytes) {
    void *memory = NULL;
    if (cudaMalloc(&memory, bytes) != cudaSuccess) {
        cudaGetLastError(); /* clears it: the caller may go on with less */
        return NULL;
    }
    return memory;
}

static void release(void *memory, size_t) {
    cudaFree(memory);
}

static const char *transfer(void *to, const void *from, size_t bytes) {
    return failure(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

static const char *status(bool wait) {
    const cudaError_t launched = cudaGetLastError();
    return failure(launched == cudaSuccess && wait ? cudaDeviceSynchronize() : launched);
}

static void stamp(int slot) {
    if (!stamps[slot]) {
        cudaEventCreate(&stamps[slot]);
    }
    cudaEventRecord(stamps[slot]);
}

static double ms_between(int first_slot, int second_slot) {
    float ms = 0;
    cudaEventElapsedTime(&ms, stamps[first_slot], stamps[second_slot]);
    return ms;
}

extern "C" const char *cuda_backend(int ordinal, Backend *backend) {
    /* One queue is all that we use, and the context starts a quarter sooner with it. */
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return "no NVIDIA driver is installed";
    }
    cudaDeviceProp card;
    cudaError_t result = cudaGetDeviceProperties(&card, ordinal);
    if (result == cudaSuccess && card.major * 10 + card.minor < 75) {
        return "the card is older than compute capability 7.5";
    }
    result = result == cudaSuccess ? cudaSetDevice(ordinal) : result;
    if (result != cudaSuccess) {
        cudaGetLastError();
        return failure(result);
    }
    *backend = {TARGET_CUDA, "",       available_bytes, reserve, release,
                NULL,        transfer, status,          stamp,   ms_between};
    snprintf(backend->name, sizeof backend->name, "%.100s", card.name);
    return NULL;
}
