/* CUDA as a backend. Everything runs in order on the default stream. */
#include "hooks.h"

#include <stdio.h>
#include <stdlib.h>

/* The runtime has them, but some installations lack their header. */
extern "C" cudaError_t cudaProfilerStart(void);
extern "C" cudaError_t cudaProfilerStop(void);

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

static void profile(bool is_on) {
    if (is_on) {
        cudaProfilerStart();
    } else {
        cudaProfilerStop();
    }
}

static const char *card_open(int ordinal, Backend *backend) {
    cudaDeviceProp card;
    cudaError_t result = cudaGetDeviceProperties(&card, ordinal);
    if (result == cudaSuccess && card.major * 10 + card.minor < 75) {
        return "the card is older than compute capability 7.5";
    }
    result = result == cudaSuccess ? cudaSetDevice(ordinal) : result;
    /* Before CUDA 12 it takes a first call to start the context, or to find the card busy. */
    result = result == cudaSuccess ? cudaFree(NULL) : result;
    if (result != cudaSuccess) {
        return failure(result);
    }
    int has_watchdog = 0;
    cudaDeviceGetAttribute(&has_watchdog, cudaDevAttrKernelExecTimeout, ordinal);
    *backend = {TARGET_CUDA, "",       available_bytes, reserve, release,
                NULL,        transfer, status,          stamp,   ms_between};
    snprintf(backend->name, sizeof backend->name, "%.100s", card.name);
    backend->has_watchdog = has_watchdog;
    backend->processors = card.multiProcessorCount;
    backend->launch = cuda_launch;
    backend->profile = profile;
    backend->provoke = cuda_provoke;
    return NULL;
}

extern "C" const char *cuda_backend(DeviceChoice choice, Backend *backend) {
    /* One queue is all that we use, and the context starts a quarter sooner with it. */
    setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) {
        return "no NVIDIA driver is installed";
    }
    int count = 0;
    const cudaError_t counted = cudaGetDeviceCount(&count);
    const int ordinal = gpu_ordinal(choice, counted == cudaSuccess ? count : 1);
    const char *refusal = counted == cudaSuccess ? card_open(ordinal, backend) : failure(counted);
    cudaGetLastError();
    backend->ordinal = ordinal;
    backend->is_installed = counted != cudaErrorNoDevice && counted != cudaErrorStubLibrary;
    return refusal;
}
