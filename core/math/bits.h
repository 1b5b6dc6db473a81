/* Sets of up to 32 things, as the bits of a word. Valid as C and as CUDA. */
#pragma once
#include "math/scalar.h"

INLINE int count_bits(uint32_t bits) {
#if defined(__CUDA_ARCH__)
    return __popc(bits);
#else
    return __builtin_popcount(bits);
#endif
}

/* Its place, from 0. There must be one. */
INLINE int lowest_bit(uint32_t bits) {
#if defined(__CUDA_ARCH__)
    return __ffs((int)bits) - 1;
#else
    return __builtin_ctz(bits);
#endif
}
