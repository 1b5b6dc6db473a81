/* What host code knows of a kernel: a name, and one launcher for each target.
 *
 * A kernel `name` is declared as `typedef struct {...} name_args; extern const Kernel name;`.
 * Pointers into device memory travel in that struct, and are never stored in device memory. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { TARGET_PORTABLE, TARGET_AVX2, TARGET_AVX512, TARGET_CUDA, TARGET_COUNT } Target;

typedef struct {
    const void *args;
    int width, height;
    void *scratch; /* only for a kernel that asks for it; its contents mean nothing afterwards */
} Launch;

typedef void Launcher(const Launch *launch);

enum { PACK_MOST = 16 }; /* see pack.h */
enum { KERNEL_MAX_ARGS_BYTES = 4096, KERNEL_SCRATCH_HEADER = 4096 };

typedef struct {
    const char *name;
    size_t args_bytes;
    void (*clear_padding)(void *args); /* for the twin check; may be NULL */
    Launcher *launchers[TARGET_COUNT]; /* NULL where not built */
    int cost_ns;          /* roughly, for one item on one core: steers progress and --device auto */
    size_t scratch_bytes; /* for each item, besides KERNEL_SCRATCH_HEADER */
} Kernel;

/* One item of a two-dimensional launch. */
typedef struct {
    int x, y;
    int i;      /* y × width + x */
    bool inner; /* in a stencil: every cell within its reach is on the grid */
} Cell;
