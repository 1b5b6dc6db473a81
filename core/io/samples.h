/* The one form in which samples are stored and hashed. */
#pragma once
#include "io/raster.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "files and hashes take samples in the host's byte order");

/* Copies, turning -0 into 0 and every NaN or infinity into one NaN. `to` may be `from`. */
void samples_make_canonical(float *to, const float *from, size_t count);

/* A raster's hash, taken a row at a time from the north; within a row, a channel at a time. */
typedef struct {
    uint64_t state;
    size_t width;
} RowHash;

RowHash row_hash_begin(int width, int height);
void row_hash_add_samples(RowHash *hash, const float *row);
void row_hash_add_pixels(RowHash *hash, const uint8_t *row);
void row_hash_end(const RowHash *hash, char text[HASH_TEXT_SIZE]);
