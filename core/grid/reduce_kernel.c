/* A minimum of integer keys is the same in any order. A sum keeps to one order. */
#include "grid/reduce_kernel.h"

#include "device/dialect.h"

SCATTER_KERNEL(extremes_fold, 50) {
    uint64_t least = UINT64_MAX;
    uint64_t greatest = UINT64_MAX;
    for (int cell = i * EXTREMES_RUN; cell < mini((i + 1) * EXTREMES_RUN, a->count); cell++) {
        const uint32_t rank = float_rank(a->field[cell]);
        const uint64_t low_key = (uint64_t)rank << 32 | (uint32_t)cell;
        const uint64_t high_key = (uint64_t)~rank << 32 | (uint32_t)cell;
        least = low_key < least ? low_key : least;
        greatest = high_key < greatest ? high_key : greatest;
    }
    atomic_min_64(&a->keys[0], least);
    atomic_min_64(&a->keys[1], greatest);
}

SCATTER_KERNEL(lanes_sum, 100) {
    double sum = 0;
    for (int cell = i; cell < a->count; cell += SUM_LANES) {
        sum += (double)a->field[cell];
    }
    a->sums[i] = sum;
}
