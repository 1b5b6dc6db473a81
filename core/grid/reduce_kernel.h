/* The lowest and highest sample of a field. */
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

extern const Kernel extremes_fold;
