/* The CUDA launches behind dialect.h: one thread an item, or a strip. */
#pragma once
#include "device/launch_cuda.h"

#define KERNEL_INLINE static __device__ __forceinline__
#define KERNEL_FUNCTION static __device__
#define KERNEL_RECORD(k, ...)

enum { LIST_BLOCK = 256, STENCIL_COLUMNS = 32, STENCIL_ROWS = 8 };

/* The place in the whole launch of a slice's block. */
KERNEL_INLINE unsigned slice_block(const Slice &slice, int axis, unsigned block) {
    return slice.first[axis] + block * slice.stride[axis];
}

/* A stencil's rim, which has the first rows of blocks to itself, or a warp at an edge would run
 * both bodies in turn. They take it as a list: the whole rows first, and then the ends of the
 * others. */
typedef struct {
    int width, height, reach;
} Hem;

INLINE int hem_rows(Hem hem) {
    return hem.width <= 2 * hem.reach ? hem.height : mini(2 * hem.reach, hem.height);
}

INLINE int hem_cells(Hem hem) {
    return hem_rows(hem) * hem.width + (hem.height - hem_rows(hem)) * 2 * hem.reach;
}

INLINE int hem_band_cells(Hem hem) {
    return (int)blocks_for(hem.width, STENCIL_COLUMNS) * STENCIL_COLUMNS * STENCIL_ROWS;
}

KERNEL_INLINE int2 hem_cell(Hem hem, int n) {
    const int beyond = n - hem_rows(hem) * hem.width;
    const int row = n / hem.width;
    const int end = beyond % maxi(2 * hem.reach, 1);
    return beyond < 0
               ? make_int2(n % hem.width, row < hem.reach ? row : row + hem.height - hem_rows(hem))
               : make_int2(end < hem.reach ? end : end + hem.width - 2 * hem.reach,
                           hem.reach + beyond / maxi(2 * hem.reach, 1));
}

// clang-format off
#define ITEMS_LAUNCHER(k, block, bounds)                                                           \
    static __global__ void bounds k##_items(const __grid_constant__ k##_args a, Extent extent,     \
                                            Slice slice) {                                         \
        const int i = slice_block(slice, 0, blockIdx.x) * (block) + threadIdx.x;                   \
        launch_follow();                                                                           \
        if (i < extent.width) {                                                                    \
            k##_body(&a, i);                                                                       \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        const int count = launch->width * launch->height;                                          \
        cuda_launch_blocks((const void *)k##_items, launch->args, {count, 1},                      \
                           blocks_for(count, block), block);                                       \
    }

/* name_strip does a thread's inner cells: `rows` of them from (x, y) down, short of row `end`. */
#define CELLS_LAUNCHER(k, reach, rows)                                                             \
    static __global__ void k##_cells(const __grid_constant__ k##_args a, Extent extent,            \
                                     Slice slice) {                                                \
        const int width = extent.width;                                                            \
        const int height = extent.height;                                                          \
        const int x = slice_block(slice, 0, blockIdx.x) * STENCIL_COLUMNS + threadIdx.x;           \
        const int band = slice_block(slice, 1, blockIdx.y);                                        \
        launch_follow();                                                                           \
        if ((reach) > 0 && band < extent.rim_bands) {                                              \
            const Hem hem = {width, height, reach};                                                \
            const int n = band * hem_band_cells(hem) +                                             \
                          threadIdx.y * (hem_band_cells(hem) / STENCIL_ROWS) + x;                  \
            if (n < hem_cells(hem)) {                                                              \
                const int2 cell = hem_cell(hem, n);                                                \
                k##_at(&a, cell.x, cell.y, width, false);                                          \
            }                                                                                      \
            return;                                                                                \
        }                                                                                          \
        const int first_band = (reach) > 0 ? extent.rim_bands : 0;                                 \
        const int y = (reach) + ((band - first_band) * STENCIL_ROWS + threadIdx.y) * (rows);       \
        if (x >= (reach) && x < width - (reach) && y < height - (reach)) {                         \
            k##_strip(&a, x, y, width, height - (reach));                                          \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        const Hem hem = {launch->width, launch->height, reach};                                    \
        const int rim_bands = (int)blocks_for(hem_cells(hem), hem_band_cells(hem));                \
        const dim3 blocks(blocks_for(hem.width, STENCIL_COLUMNS),                                  \
                          rim_bands + blocks_for(hem.height - hem_rows(hem),                       \
                                                 STENCIL_ROWS * (rows)));                          \
        cuda_launch_blocks((const void *)k##_cells, launch->args,                                  \
                           {hem.width, hem.height, rim_bands}, blocks,                             \
                           dim3(STENCIL_COLUMNS, STENCIL_ROWS));                                   \
    }

#define STENCIL_LAUNCHER(k, reach)                                                                 \
    KERNEL_INLINE void k##_strip(const k##_args *a, int x, int y, int width, int) {                \
        k##_at(a, x, y, width, true);                                                              \
    }                                                                                              \
    CELLS_LAUNCHER(k, reach, 1)

#define STRIP_LAUNCHER(k, reach, rows)                                                             \
    KERNEL_INLINE void k##_strip(const k##_args *a, int x, int y, int width, int end) {            \
        if (y + (rows) > end) {                                                                    \
            ROLLED for (; y < end; y++) {                                                          \
                k##_at(a, x, y, width, true);                                                      \
            }                                                                                      \
            return;                                                                                \
        }                                                                                          \
        decltype(k##_find(a, Cell{})) results[rows];                                               \
        UNROLL for (int n = 0; n < (rows); n++) {                                                  \
            results[n] = k##_find(a, Cell{x, y + n, (y + n) * width + x, true});                   \
        }                                                                                          \
        UNROLL for (int n = 0; n < (rows); n++) {                                                  \
            k##_keep(a, (y + n) * width + x, results[n]);                                          \
        }                                                                                          \
    }                                                                                              \
    CELLS_LAUNCHER(k, reach, rows)

/* A warp covers 8 × 4 cells, so that its rays stay together. */
#define RAYS_LAUNCHER(k, bounds)                                                                   \
    static __global__ void bounds k##_cells(const __grid_constant__ k##_args a, Extent extent,     \
                                            Slice slice) {                                         \
        const int x = slice_block(slice, 0, blockIdx.x) * RAY_COLUMNS + threadIdx.x;               \
        const int y = slice_block(slice, 1, band_from_middle()) * RAY_ROWS + threadIdx.y;          \
        launch_follow();                                                                           \
        if (x < extent.width && y < extent.height) {                                               \
            k##_at(&a, x, y, extent.width, true);                                                  \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        const dim3 blocks(blocks_for(launch->width, RAY_COLUMNS),                                  \
                          blocks_for(launch->height, RAY_ROWS));                                   \
        cuda_launch_blocks((const void *)k##_cells, launch->args, {launch->width, launch->height}, \
                           blocks, dim3(RAY_COLUMNS, RAY_ROWS));                                   \
    }
// clang-format on

#define LIST_LAUNCHER(k) ITEMS_LAUNCHER(k, LIST_BLOCK, )
#define SCATTER_LAUNCHER(k) LIST_LAUNCHER(k)

enum { RAY_COLUMNS = 8, RAY_ROWS = 16 };

/* A picture's longest rays lie near its horizon, and should not be the last to start. */
KERNEL_INLINE unsigned band_from_middle() {
    return gridDim.y / 2 + (blockIdx.y & 1 ? -((blockIdx.y + 1) / 2) : blockIdx.y / 2);
}

#define RAGGED_LAUNCHER(k) RAYS_LAUNCHER(k, )
/* Four blocks to a multiprocessor leave a thread 128 registers. */
#define RAY_LAUNCHER(k) RAYS_LAUNCHER(k, __launch_bounds__(RAY_COLUMNS *RAY_ROWS, 4))
