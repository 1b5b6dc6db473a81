/* The OpenMP loops behind dialect.h. The portable build also defines each kernel's record. */
#pragma once

#define KERNEL_INLINE INLINE
/* For a large helper of a scalar kernel that is called from several places. */
#define KERNEL_FUNCTION static __attribute__((unused))

#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(args) __builtin_clear_padding(args)
#else
#define CLEAR_PADDING(args) (void)(args)
#endif

/* FOR_AVX512 comes with FOR_AVX2. That build drops the scalar launchers. */
#if defined(FOR_AVX512)
#define LAUNCHER(k) void k##_avx512(const Launch *launch)
#define SCALAR_LAUNCHER(k)                                                                         \
    static inline __attribute__((unused)) void k##_unused(const Launch *launch)
#define KERNEL_RECORD(k, ...)
#elif defined(FOR_AVX2)
#define LAUNCHER(k) void k##_avx2(const Launch *launch)
#define SCALAR_LAUNCHER(k) LAUNCHER(k)
#define KERNEL_RECORD(k, ...)
#else
#define LAUNCHER(k) static void k##_portable(const Launch *launch)
#define SCALAR_LAUNCHER(k) LAUNCHER(k)
#define KERNEL_RECORD(k, ...)                                                                      \
    __attribute__((weak)) Launcher k##_avx2, k##_avx512, k##_cuda;                                 \
    _Static_assert(sizeof(k##_args) <= KERNEL_MAX_ARGS_BYTES, "too large for CUDA");               \
    static void k##_clear_padding(void *args) {                                                    \
        CLEAR_PADDING((k##_args *)args);                                                           \
    }                                                                                              \
    const Kernel k = {.name = #k,                                                                  \
                      .args_bytes = sizeof(k##_args),                                              \
                      .clear_padding = k##_clear_padding,                                          \
                      .launchers = {k##_portable, k##_avx2, k##_avx512, k##_cuda},                 \
                      __VA_ARGS__};
#endif

/* Waking the threads costs more than a launch with fewer items than PARALLEL_ITEMS. */
enum { PARALLEL_ITEMS = 8192, LIST_CHUNK = 2048, SCATTER_CHUNK = 256, RAGGED_CHUNK = 64 };

/* Uneven work is handed out in turns, and threads would queue for turns much shorter than this. */
enum { TURN_NS = 16384 };

INLINE int chunks_a_turn(const Kernel *kernel, int chunk) {
    return 1 + TURN_NS / (maxi(kernel->cost_ns, 1) * chunk);
}

/* Each loop works on its own copy of the arguments, which no store can alias. */
// clang-format off
#define LIST_LAUNCHER(k)                                                                           \
    LAUNCHER(k) {                                                                                  \
        const int count = launch->width * launch->height;                                          \
        _Pragma("omp parallel for schedule(static) if (count > PARALLEL_ITEMS)")                   \
        for (int first = 0; first < count; first += LIST_CHUNK) {                                  \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const int end = mini(first + LIST_CHUNK, count);                                       \
            _Pragma("omp simd")                                                                    \
            for (int i = first; i < end; i++) {                                                    \
                k##_body(&a, i);                                                                   \
            }                                                                                      \
        }                                                                                          \
    }

#define SCATTER_LAUNCHER(k)                                                                        \
    SCALAR_LAUNCHER(k) {                                                                           \
        const int count = launch->width * launch->height;                                          \
        _Pragma("omp parallel for schedule(static) if (count > SCATTER_CHUNK)")                    \
        for (int first = 0; first < count; first += SCATTER_CHUNK) {                               \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const int end = mini(first + SCATTER_CHUNK, count);                                    \
            for (int i = first; i < end; i++) {                                                    \
                k##_body(&a, i);                                                                   \
            }                                                                                      \
        }                                                                                          \
    }

#define STENCIL_LAUNCHER(k, reach)                                                                 \
    LAUNCHER(k) {                                                                                  \
        const int width = launch->width;                                                           \
        const int height = launch->height;                                                         \
        _Pragma("omp parallel for schedule(static) if (width * height > PARALLEL_ITEMS)")          \
        for (int y = 0; y < height; y++) {                                                         \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const bool all_rim = y < (reach) || y >= height - (reach) || width <= 2 * (reach);     \
            const int inner = all_rim ? 0 : width - 2 * (reach);                                   \
            _Pragma("omp simd")                                                                    \
            for (int x = (reach); x < (reach) + inner; x++) {                                      \
                k##_at(&a, x, y, width, true);                                                     \
            }                                                                                      \
            for (int n = 0; (reach) > 0 && n < width - inner; n++) {                               \
                k##_at(&a, n < (reach) ? n : n + inner, y, width, false);                          \
            }                                                                                      \
        }                                                                                          \
    }

#define RAGGED_LAUNCHER(k)                                                                         \
    SCALAR_LAUNCHER(k) {                                                                           \
        const int width = launch->width;                                                           \
        const int count = width * launch->height;                                                  \
        const int turn = chunks_a_turn(&(k), RAGGED_CHUNK);                                        \
        _Pragma("omp parallel for schedule(dynamic, turn) if (count > (3 + turn) * RAGGED_CHUNK)") \
        for (int first = 0; first < count; first += RAGGED_CHUNK) {                                \
            const k##_args a = *(const k##_args *)launch->args;                                    \
            const int end = mini(first + RAGGED_CHUNK, count);                                     \
            for (int i = first, x = i % width, y = i / width; i < end; i++) {                      \
                k##_at(&a, x, y, width, true);                                                     \
                y += ++x == width;                                                                 \
                x = x == width ? 0 : x;                                                            \
            }                                                                                      \
        }                                                                                          \
    }
// clang-format on

#define RAY_LAUNCHER(k) RAGGED_LAUNCHER(k)
#define STRIP_LAUNCHER(k, reach, rows) STENCIL_LAUNCHER(k, reach)
