/* Randomness as a hash of seed and position, so that it depends on no order of evaluation. */
#pragma once
#include "math/scalar.h"

#define HASH_STEP_X 0x9e3779b1u
#define HASH_STEP_Y 0x85ebca77u
#define HASH_STEP_Z 0xc2b2ae3du

/* A bijection in which every input bit moves about half of the output bits. */
INLINE uint32_t hash_mix(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

INLINE uint32_t hash1(uint32_t seed, int32_t x) {
    return hash_mix(seed + (uint32_t)x * HASH_STEP_X + 0x68e31da4u);
}

INLINE uint32_t hash2(uint32_t seed, int32_t x, int32_t y) {
    return hash_mix((seed + (uint32_t)x * HASH_STEP_X) ^ (uint32_t)y * HASH_STEP_Y);
}

/* From 0 up to, but not including, 1. */
INLINE float hash_unit(uint32_t hash) {
    return (float)(int32_t)(hash >> 8) * 0x1p-24f;
}

INLINE uint32_t hash_text(uint32_t seed, const char *text) {
    for (; *text; text++) {
        seed = hash1(hash_mix(seed), (unsigned char)*text);
    }
    return seed;
}
