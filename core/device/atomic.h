/* The scatters that a kernel may use. They are on integers, so their order does not matter. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#if defined(__CUDACC__)

static __device__ __forceinline__ void atomic_add_32(uint32_t *total, uint32_t amount) {
    atomicAdd(total, amount);
}

static __device__ __forceinline__ bool atomic_is_needless(void) {
    return false;
}

static __device__ __forceinline__ void atomic_min_64(uint64_t *least, uint64_t offer) {
    if (offer < *(volatile uint64_t *)least) {
        atomicMin((unsigned long long *)least, offer);
    }
}

#else

#include <omp.h>

/* Whether this is the launch's only thread. A lock costs a processor several plain additions. */
static inline bool atomic_is_needless(void) {
    return omp_get_num_threads() == 1;
}

static inline void atomic_add_32(uint32_t *total, uint32_t amount) {
    __atomic_fetch_add(total, amount, __ATOMIC_RELAXED);
}

static inline void atomic_min_64(uint64_t *least, uint64_t offer) {
    uint64_t seen = __atomic_load_n(least, __ATOMIC_RELAXED);
    while (offer < seen && !__atomic_compare_exchange_n(least, &seen, offer, true, __ATOMIC_RELAXED,
                                                        __ATOMIC_RELAXED)) {
    }
}

#endif
