/* GANG_KERNEL(name, ns): the body takes `count` items of a list together, from item `first`: one on
 * a GPU, and up to GANG on a CPU. It is for a long chain of steps in which each waits for the last.
 * With the steps outside EACH_IN_GANG, a CPU has many vectors to overlap, while a GPU keeps the
 * arrays in registers. Plain loops between them may gather and scatter.
 *
 * RAY_GANG_KERNEL(name, ns) is the same for uneven work: `count` cells of a row, from cell `first`.
 */
#pragma once
#include "device/dialect.h"

// clang-format off
#if defined(__CUDACC__)
enum { GANG = 1 };
#define gang_prefetch(place) (void)(place)
#define EACH_IN_GANG(k, count) for (int k = 0; k < (count); k++)
#define GANG_LAUNCHER(k)                                                                           \
    ITEM_BODY(k) {                                                                                 \
        k##_gang(a, i, 1);                                                                         \
    }                                                                                              \
    LIST_LAUNCHER(k)
#define RAY_GANG_LAUNCHER(k)                                                                       \
    CELL_CALLER(k)                                                                                 \
    CELL_BODY(k) {                                                                                 \
        k##_gang(a, c, 1);                                                                         \
    }                                                                                              \
    RAGGED_LAUNCHER(k)
#else
enum { GANG = 128 };
#define gang_prefetch(place) __builtin_prefetch(place)
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares that name
#define EACH_IN_GANG(k, count) _Pragma("omp simd") for (int k = 0; k < (count); k++)
#define GANG_LAUNCHER(k)                                                                           \
    LAUNCHER(k) {                                                                                  \
        const int count = launch->width * launch->height;                                          \
        _Pragma("omp parallel for schedule(static) if (count > 2 * GANG)")                         \
        for (int first = 0; first < count; first += GANG) {                                        \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            k##_gang(&a, first, mini(GANG, count - first));                                        \
        }                                                                                          \
    }
#define RAY_GANG_LAUNCHER(k)                                                                       \
    LAUNCHER(k) {                                                                                  \
        const int width = launch->width;                                                           \
        const int in_row = (width + GANG - 1) / GANG;                                              \
        const int gangs = in_row * launch->height;                                                 \
        const int turn = chunks_a_turn(&(k), GANG);                                                \
        _Pragma("omp parallel for schedule(dynamic, turn) if (gangs > turn)")                      \
        for (int n = 0; n < gangs; n++) {                                                          \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const int x = n % in_row * GANG;                                                       \
            const Cell first = {x, n / in_row, n / in_row * width + x, true};                      \
            k##_gang(&a, first, mini(GANG, width - x));                                            \
        }                                                                                          \
    }
#endif
// clang-format on

KERNEL_INLINE Cell gang_cell(Cell first, int k) {
    const Cell c = {first.x + k, first.y, first.i + k, true};
    return c;
}

#define RAY_GANG_BODY(k) KERNEL_INLINE void k##_gang(const k##_args *a, Cell first, int count)

#define RAY_GANG_KERNEL(k, ns)                                                                     \
    RAY_GANG_BODY(k);                                                                              \
    RAY_GANG_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) RAY_GANG_BODY(k)

#define GANG_BODY(k) KERNEL_INLINE void k##_gang(const k##_args *a, int first, int count)

#define GANG_KERNEL(k, ns)                                                                         \
    GANG_BODY(k);                                                                                  \
    GANG_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) GANG_BODY(k)
