/* PACK_KERNEL(name, ns): the body takes PACK items of a list together, from item `first`. That is
 * one on a GPU, and on a CPU a vector or two. It is for work that loops and skips, which a list
 * kernel cannot do and stay vectorised: loops and branches stand outside, and the arithmetic
 * within EACH_IN_PACK. The list's length must be a multiple of PACK_MOST.
 *
 * A body may skip only work that would change none of its items, so that no result depends on
 * which share a pack. */
#pragma once
#include "device/dialect.h"

// clang-format off
#if defined(__CUDACC__)
enum { PACK = 1 };
#define EACH_IN_PACK(k) for (int k = 0; k < PACK; k++)
/* Chains of doubles are slow to finish, so many warps must fit, even if some values spill. A file
 * whose kernels gain from more may say so first. */
#ifndef PACK_LEAST_BLOCKS
#define PACK_LEAST_BLOCKS 5
#endif
enum { PACK_BLOCK = 128 };
#define PACK_LAUNCHER(k)                                                                           \
    ITEMS_LAUNCHER(k, PACK_BLOCK, __launch_bounds__(PACK_BLOCK, PACK_LEAST_BLOCKS))
#else
enum { PACK = PACK_MOST, PACK_CHUNK = 256 };
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares that name
#define EACH_IN_PACK(k) _Pragma("omp simd") for (int k = 0; k < PACK; k++)
#define PACK_LAUNCHER(k)                                                                           \
    LAUNCHER(k) {                                                                                  \
        const int count = launch->width * launch->height;                                          \
        _Pragma("omp parallel for schedule(dynamic) if (count > 2 * PACK_CHUNK)")                  \
        for (int chunk = 0; chunk < count; chunk += PACK_CHUNK) {                                  \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const int end = mini(chunk + PACK_CHUNK, count);                                       \
            for (int first = chunk; first < end; first += PACK) {                                  \
                k##_body(&a, first);                                                               \
            }                                                                                      \
        }                                                                                          \
    }
#endif
// clang-format on

#define PACK_BODY(k) KERNEL_INLINE void k##_body(const k##_args *a, int first)

#define PACK_KERNEL(k, ns)                                                                         \
    PACK_BODY(k);                                                                                  \
    PACK_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) PACK_BODY(k)

/* Whether any of them is above 0. */
KERNEL_INLINE bool pack_any(const double values[PACK]) {
    int any = 0;
    for (int k = 0; k < PACK; k++) {
        any |= values[k] > 0;
    }
    return any;
}
