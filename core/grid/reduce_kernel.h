/* The lowest and highest sample of a field, and their sum. */
#pragma once
#include "device/kernel.h"

#include <stdint.h>

enum { EXTREMES_RUN = 32 };

/* One item takes EXTREMES_RUN samples. Both keys start as all ones. The high half of keys[0]
 * becomes the least float_rank, that of keys[1] the complement of the greatest; each low half is
 * the first cell to have it. */
typedef struct {
    uint64_t *keys;
    const float *field;
    int count;
} extremes_fold_args;

enum { SUM_LANES = 4096 };

/* Item i adds every SUM_LANES-th sample from the i-th on, in order. */
typedef struct {
    double *sums;
    const float *field;
    int count;
} lanes_sum_args;

extern const Kernel extremes_fold, lanes_sum;
