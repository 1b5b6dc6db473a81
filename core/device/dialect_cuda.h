/* The CUDA launches behind dialect.h: one thread an item. */
#pragma once

#define KERNEL_INLINE static __device__ __forceinline__
#define KERNEL_FUNCTION static __device__
#define KERNEL_RECORD(k, ...)

enum { LIST_BLOCK = 256 };

// clang-format off
#define LIST_LAUNCHER(k)                                                                           \
    static __global__ void k##_items(const __grid_constant__ k##_args a, int count) {              \
        const int i = blockIdx.x * LIST_BLOCK + threadIdx.x;                                       \
        if (i < count) {                                                                           \
            k##_body(&a, i);                                                                       \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        const int count = launch->width * launch->height;                                          \
        k##_items<<<(count + LIST_BLOCK - 1) / LIST_BLOCK, LIST_BLOCK>>>(                          \
            *(const k##_args *)launch->args, count);                                               \
    }

#define TILE_LAUNCHER(k, reach, columns, rows, band, bounds)                                       \
    static __global__ void bounds k##_cells(const __grid_constant__ k##_args a, int width,         \
                                            int height) {                                          \
        const int x = blockIdx.x * (columns) + threadIdx.x;                                        \
        const int y = (band) * (rows) + threadIdx.y;                                               \
        if (x >= (reach) && y >= (reach) && x < width - (reach) && y < height - (reach)) {         \
            k##_at(&a, x, y, width, true);                                                         \
        } else if ((reach) > 0 && x < width && y < height) {                                       \
            k##_at(&a, x, y, width, false);                                                        \
        }                                                                                          \
    }                                                                                              \
    extern "C" void k##_cuda(const Launch *launch) {                                               \
        const dim3 blocks((launch->width + (columns) - 1) / (columns),                             \
                          (launch->height + (rows) - 1) / (rows));                                 \
        k##_cells<<<blocks, dim3(columns, rows)>>>(*(const k##_args *)launch->args,                \
                                                   launch->width, launch->height);                 \
    }
// clang-format on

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
