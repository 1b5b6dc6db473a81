/* The random numbers of one body of a swarm: a hash of a key, its index and the draw's number. The
 * mixer is the finaliser of SplitMix64 (Steele, Lea and Flood 2014). */
#pragma once
#include "base/digest.h"
#include "math/growth.h"

typedef struct {
    uint64_t state;
} Dice;

/* Of an entry, so that no other entry changes its bodies. */
static inline uint64_t dice_key(uint32_t seed, const char *name) {
    return digest_text(seed, name);
}

static inline uint64_t dice_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline Dice dice_of(uint64_t key, int index) {
    return (Dice){dice_mix(dice_mix(key) + (uint64_t)index)};
}

/* 53 bits, from 0 up to but not including 1. C leaves the order of operands and arguments open, so
 * make one draw a statement. */
static inline double dice_unit(Dice *dice) {
    dice->state += 0x9e3779b97f4a7c15u;
    return (double)(dice_mix(dice->state) >> 11) * 0x1p-53;
}

/* The length of a pair of normal numbers, whose mean square is 1. */
static inline double dice_rayleigh(Dice *dice) {
    return sqrt(fabs(precise_log(1 - dice_unit(dice))));
}
