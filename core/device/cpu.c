/* The CPU as a backend. Its launches finish before they return, and cannot fail. */
#include "base/clock.h"
#include "device/backend.h"
#include "device/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static double stamps_ms[BACKEND_STAMPS];

/* Left alone, an idle OpenMP thread spins for milliseconds, and two jobs on the same cores then
 * take four times as long as one after the other. The runtime reads this before main starts. */
__attribute__((constructor(101))) static void spin_briefly(void) {
    if (!getenv("OMP_WAIT_POLICY")) {
        setenv("GOMP_SPINCOUNT", "3000", 0);
    }
}

static void *reserve(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    /* Rivers and droplets wander across rows, and so across small pages. */
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

static void release(void *memory, size_t bytes) {
    munmap(memory, bytes);
}

static void bar(void *memory, size_t bytes, bool barred) {
    mprotect(memory, bytes, barred ? PROT_NONE : PROT_READ | PROT_WRITE);
}

static const char *transfer(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
    return NULL;
}

static const char *status(bool wait) {
    (void)wait;
    return NULL;
}

static void stamp(int slot) {
    stamps_ms[slot] = clock_ms();
}

static double ms_between(int first_slot, int second_slot) {
    return stamps_ms[second_slot] - stamps_ms[first_slot];
}

static Target widest_target(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
        return TARGET_AVX512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return TARGET_AVX2;
    }
#endif
    return TARGET_PORTABLE;
}

void cpu_backend(DeviceKind kind, Backend *backend) {
    static const char *const names[] = {
        [TARGET_PORTABLE] = "portable C", [TARGET_AVX2] = "AVX2", [TARGET_AVX512] = "AVX-512"};
    const Target most = kind == DEVICE_PORTABLE ? TARGET_PORTABLE
                        : kind == DEVICE_AVX2   ? TARGET_AVX2
                                                : TARGET_AVX512;
    const Target widest = widest_target();
    *backend = (Backend){.target = widest < most ? widest : most,
                         .available_bytes = host_available_bytes,
                         .reserve = reserve,
                         .release = release,
                         .bar = bar,
                         .transfer = transfer,
                         .status = status,
                         .stamp = stamp,
                         .ms_between = ms_between};
    snprintf(backend->name, sizeof backend->name, "%s", names[backend->target]);
}

void cpu_launch(Target target, const Kernel *kernel, const Launch *launch) {
    const bool falls_back = target == TARGET_AVX512 && !kernel->launchers[target];
    kernel->launchers[falls_back ? TARGET_AVX2 : target](launch);
}
