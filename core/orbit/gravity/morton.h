/* Morton keys with an exponent. Valid as C and as CUDA.
 *
 * The cells are cubes whose sides are powers of two, laid out from the origin. There is no root box
 * for a far body to stretch: a key holds the place's octant, then the exponent of its largest
 * coordinate, then MORTON_BITS of each coordinate from that exponent down, interleaved, and last
 * the body's index. That is Morton order in an octree of any depth. */
#pragma once
#include "grid/ordering_kernel.h"
#include "math/precise.h"

enum {
    MORTON_HIGH_BITS = 16, /* of each coordinate, in each word */
    MORTON_MIDDLE_BITS = 21,
    MORTON_LOW_BITS = 13,
    MORTON_BITS = MORTON_HIGH_BITS + MORTON_MIDDLE_BITS + MORTON_LOW_BITS,
    MORTON_BODY_BITS = 24,
    MORTON_EXPONENT_BITS = 10,
    MORTON_EXPONENTS = 1 << MORTON_EXPONENT_BITS,
    /* A cell of level n has a side of 2^n. This is above them all, and holds the eight octants. */
    MORTON_ROOT = MORTON_EXPONENTS
};

INLINE int leading_zeros(uint64_t bits) {
#if defined(__CUDA_ARCH__)
    return __clzll((long long)bits);
#else
    return __builtin_clzll(bits);
#endif
}

/* Puts two zeros before each of `count` bits, from bit `from` up. */
INLINE uint64_t bits_spread(uint64_t bits, int from, int count) {
    bits = bits >> from & (((uint64_t)1 << count) - 1);
    bits = (bits | bits << 32) & 0x001f00000000ffffu;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffu;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fu;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3u;
    return (bits | bits << 2) & 0x1249249249249249u;
}

INLINE uint64_t bits_interleave(const uint64_t parts[3], int from, int count) {
    return bits_spread(parts[0], from, count) << 2 | bits_spread(parts[1], from, count) << 1 |
           bits_spread(parts[2], from, count);
}

/* For coordinates under 1e150. */
INLINE WideKey morton_key(Vec3d at, int body) {
    const double least = 0x1p-512;
    int level;
    frexp(maxd(maxd(fabs(at.x), fabs(at.y)), maxd(fabs(at.z), least)), &level);
    const double scale = ldexp(1.0, MORTON_BITS - level);
    const uint64_t parts[3] = {(uint64_t)(int64_t)(fabs(at.x) * scale),
                               (uint64_t)(int64_t)(fabs(at.y) * scale),
                               (uint64_t)(int64_t)(fabs(at.z) * scale)};
    const int octant = (at.x < 0) << 2 | (at.y < 0) << 1 | (at.z < 0);
    const int shell = octant * MORTON_EXPONENTS + MORTON_EXPONENTS / 2 + level;
    const WideKey key = {
        (uint64_t)shell << 3 * MORTON_HIGH_BITS |
            bits_interleave(parts, MORTON_BITS - MORTON_HIGH_BITS, MORTON_HIGH_BITS),
        bits_interleave(parts, MORTON_LOW_BITS, MORTON_MIDDLE_BITS),
        bits_interleave(parts, 0, MORTON_LOW_BITS) << MORTON_BODY_BITS | (uint64_t)body};
    return key;
}

INLINE int morton_body(WideKey key) {
    return (int)(key.low & ((1u << MORTON_BODY_BITS) - 1));
}

/* The level of the smallest cell that the key tells. */
INLINE int morton_finest(WideKey key) {
    const int shell = (int)(key.high >> 3 * MORTON_HIGH_BITS);
    return shell % MORTON_EXPONENTS - MORTON_EXPONENTS / 2 - MORTON_BITS;
}

/* How many bits of each coordinate it takes to hold these interleaved ones. */
INLINE int morton_width(uint64_t bits) {
    return bits ? (66 - leading_zeros(bits)) / 3 : 0;
}

/* The level of the smallest cell that holds both. `later` is not the lesser. */
INLINE int morton_level(WideKey earlier, WideKey later) {
    const uint64_t high = earlier.high ^ later.high;
    const uint64_t middle = earlier.middle ^ later.middle;
    const uint64_t low = (earlier.low ^ later.low) >> MORTON_BODY_BITS;
    const int width = high     ? MORTON_BITS - MORTON_HIGH_BITS + morton_width(high)
                      : middle ? MORTON_LOW_BITS + morton_width(middle)
                               : morton_width(low);
    const bool shares_octant = high >> (3 * MORTON_HIGH_BITS + MORTON_EXPONENT_BITS) == 0;
    return shares_octant ? morton_finest(later) + mini(width, MORTON_BITS) : (int)MORTON_ROOT;
}
