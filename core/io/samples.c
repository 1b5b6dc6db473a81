/* Canonical samples, and their hash: XXH3 of each piece, seeded with the hash so far. */
#include "io/samples.h"

#include "base/digest.h"
#include "math/scalar.h"

#include <xxhash.h>

enum { PIECE_SAMPLES = 4096 };

static const uint32_t EXPONENT_BITS = 0x7f800000;
static const uint32_t QUIET_NAN = 0x7fc00000;
static const uint32_t NEGATIVE_ZERO = 0x80000000;

void samples_make_canonical(float *to, const float *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = float_bits(from[i]);
        bits = (bits & EXPONENT_BITS) == EXPONENT_BITS ? QUIET_NAN : bits;
        bits = bits == NEGATIVE_ZERO ? 0 : bits;
        to[i] = float_from_bits(bits);
    }
}

RowHash row_hash_begin(int width, int height) {
    const int32_t size[] = {width, height};
    return (RowHash){.state = XXH3_64bits(size, sizeof size), .width = (size_t)width};
}

void row_hash_add_samples(RowHash *hash, const float *row) {
    float piece[PIECE_SAMPLES];
    for (size_t x = 0; x < hash->width; x += PIECE_SAMPLES) {
        const size_t count = hash->width - x < PIECE_SAMPLES ? hash->width - x : PIECE_SAMPLES;
        samples_make_canonical(piece, row + x, count);
        hash->state = XXH3_64bits_withSeed(piece, count * sizeof(float), hash->state);
    }
}

void row_hash_add_pixels(RowHash *hash, const uint8_t *row) {
    hash->state = XXH3_64bits_withSeed(row, 3 * hash->width, hash->state);
}

void row_hash_end(const RowHash *hash, char text[HASH_TEXT_SIZE]) {
    digest_print(text, hash->state);
}
