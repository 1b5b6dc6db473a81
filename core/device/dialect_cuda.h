/* The CUDA launches behind dialect.h: one thread an item. */
#pragma once
#include "device/launch_cuda.h"

#define KERNEL_INLINE static __device__ __forceinline__
#define KERNEL_FUNCTION static __device__
#define KERNEL_RECORD(k, ...)

enum { LIST_BLOCK = 256 };

/* The place in the whole launch of a slice's block. */
KERNEL_INLINE unsigned slice_block(const Slice &slice, int axis, unsigned block) {
    return slice.first[axis] + block * slice.stride[axis];
}

// clang-format off
#define ITEMS_LAUNCHER(k, block, bounds)                                                           \
    static __global__ void bounds k##_items(const __grid_constant__ k##_args a, int count, int,    \
                                            Slice slice) {                                         \
        const int i = slice_block(slice, 0, blockIdx.x) * (block) + threadIdx.x;                   \
        if (i < count) {                                                                           \
            k##_body(&a, i);                                                                       \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        cuda_launch_blocks((const void *)k##_items, launch->args, launch->width * launch->height,  \
                           1, block, 1);                                                           \
    }

#define TILE_LAUNCHER(k, reach, columns, rows, band, bounds)                                       \
    static __global__ void bounds k##_cells(const __grid_constant__ k##_args a, int width,         \
                                            int height, Slice slice) {                             \
        const int x = slice_block(slice, 0, blockIdx.x) * (columns) + threadIdx.x;                 \
        const int y = slice_block(slice, 1, band) * (rows) + threadIdx.y;                          \
        if (x >= (reach) && y >= (reach) && x < width - (reach) && y < height - (reach)) {         \
            k##_at(&a, x, y, width, true);                                                         \
        } else if ((reach) > 0 && x < width && y < height) {                                       \
            k##_at(&a, x, y, width, false);                                                        \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        cuda_launch_blocks((const void *)k##_cells, launch->args, launch->width, launch->height,   \
                           columns, rows);                                                         \
    }
// clang-format on

#define LIST_LAUNCHER(k) ITEMS_LAUNCHER(k, LIST_BLOCK, )
#define SCATTER_LAUNCHER(k) LIST_LAUNCHER(k)
#define STENCIL_LAUNCHER(k, reach) TILE_LAUNCHER(k, reach, 32, 8, blockIdx.y, )

/* A picture's longest rays lie near its horizon, and should not be the last to start. */
KERNEL_INLINE unsigned band_from_middle() {
    return gridDim.y / 2 + (blockIdx.y & 1 ? -((blockIdx.y + 1) / 2) : blockIdx.y / 2);
}

/* A warp covers 8 × 4 cells, so that its rays stay together. */
#define RAGGED_LAUNCHER(k) TILE_LAUNCHER(k, 0, 8, 16, band_from_middle(), )
/* Four blocks to a multiprocessor leave a thread 128 registers. */
#define RAY_LAUNCHER(k) TILE_LAUNCHER(k, 0, 8, 16, band_from_middle(), __launch_bounds__(128, 4))
