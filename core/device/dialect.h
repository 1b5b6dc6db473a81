/* Turns one kernel body into a launcher for the target that the file is being compiled for.
 * Only name_kernel.c files include this. A body sees its arguments as `a`.
 *
 *   LIST_KERNEL(name)            item `i` of a list; vectorised
 *   GRID_KERNEL(name)            cell `c` of a grid; vectorised along rows
 *   STENCIL_KERNEL(name, reach)  the same, for a body that reads up to `reach` cells away
 *   STRIP_KERNEL(name, reach, rows, Result)  a stencil that returns what name_keep then stores
 *   SCATTER_KERNEL(name, ns)     item `i`, scalar: may loop, branch and use atomics
 *   RAGGED_KERNEL(name, ns)      cell `c`, scalar, for work that is uneven, such as rays
 *   RAY_KERNEL(name, ns)         the same, held to the registers that keep a GPU busy
 *   PACK_KERNEL                  in pack.h: a few items together, vectorised within loops
 *   GANG_KERNEL                  in gang.h, with RAY_GANG_KERNEL: many items, step by step
 *   TEAM_KERNEL                  in team.h: many rounds in one launch
 *
 * `ns` is a rough cost of one item on one core. No item may read what another item of the same
 * launch writes. On the CPU a stencil's body is compiled twice: for the rim, and with `c.inner`
 * constant for all other cells, where the tests for the edge vanish and the loop vectorises. On a
 * GPU a strip's thread finds the results of `rows` cells, one under another, before it stores any,
 * so that what they have in common is read and worked out once. */
#pragma once
#include "device/atomic.h"
#include "device/kernel.h"
#include "math/scalar.h"

#if defined(__CUDACC__)
#include "device/dialect_cuda.h"
#else
#include "device/dialect_cpu.h"
#endif

enum { VECTOR_COST_NS = 2 };

#define ITEM_BODY(k) KERNEL_INLINE void k##_body(const k##_args *a, int i)
#define CELL_BODY(k) KERNEL_INLINE void k##_body(const k##_args *a, Cell c)

/* Cell is built inside a function so that the vectoriser never sees it as a loop's variable. */
#define CELL_CALLER(k)                                                                             \
    CELL_BODY(k);                                                                                  \
    KERNEL_INLINE void k##_at(const k##_args *a, int x, int y, int width, bool inner) {            \
        const Cell c = {x, y, y * width + x, inner};                                               \
        k##_body(a, c);                                                                            \
    }

#define LIST_KERNEL(k)                                                                             \
    ITEM_BODY(k);                                                                                  \
    LIST_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = VECTOR_COST_NS) ITEM_BODY(k)

#define SCATTER_KERNEL(k, ns)                                                                      \
    ITEM_BODY(k);                                                                                  \
    SCATTER_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) ITEM_BODY(k)

#define STENCIL_KERNEL(k, reach)                                                                   \
    CELL_CALLER(k)                                                                                 \
    STENCIL_LAUNCHER(k, reach) KERNEL_RECORD(k, .cost_ns = VECTOR_COST_NS) CELL_BODY(k)

#define STRIP_BODY(k, Result) KERNEL_INLINE Result k##_find(const k##_args *a, Cell c)

#define STRIP_KERNEL(k, reach, rows, Result)                                                       \
    STRIP_BODY(k, Result);                                                                         \
    CELL_CALLER(k)                                                                                 \
    CELL_BODY(k) {                                                                                 \
        k##_keep(a, c.i, k##_find(a, c));                                                          \
    }                                                                                              \
    STRIP_LAUNCHER(k, reach, rows) KERNEL_RECORD(k, .cost_ns = VECTOR_COST_NS) STRIP_BODY(k, Result)

#define GRID_KERNEL(k) STENCIL_KERNEL(k, 0)

#define RAGGED_KERNEL(k, ns)                                                                       \
    CELL_CALLER(k) RAGGED_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) CELL_BODY(k)

#define RAY_KERNEL(k, ns)                                                                          \
    CELL_CALLER(k) RAY_LAUNCHER(k) KERNEL_RECORD(k, .cost_ns = (ns)) CELL_BODY(k)
