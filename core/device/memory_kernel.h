/* Copying and filling as kernels, so that they are parallel, timed and twin-checked. */
#pragma once
#include "device/kernel.h"

#include <stdint.h>

typedef struct {
    uint32_t *to;
    const uint32_t *from;
} words_copy_args;

typedef struct {
    uint32_t *to;
    uint32_t word;
} words_fill_args;

extern const Kernel words_copy, words_fill;
