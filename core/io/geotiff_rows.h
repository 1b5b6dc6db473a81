/* The samples of one image in a TIFF, a row at a time, decoding only the blocks under a window. */
#pragma once
#include "io/geotiff.h"

typedef struct SampleType SampleType;

struct SampleType {
    int format, bits; /* SAMPLEFORMAT_UINT, _INT or _IEEEFP */
    /* Takes `count` samples of a row: the one at `first`, and every `stride`th after it. */
    void (*load)(const SampleType *type, const void *row, size_t first, size_t stride, double *to,
                 size_t count);
};

/* Refuses by name a type that holds no heights. */
bool sample_type_find(int format, int bits, SampleType *type, Error *error);

/* A block is a tile, or a strip as wide as the image, or one row of a strip too large to hold. */
typedef struct {
    MemoryTiff file; /* its own, since libtiff decodes one block at a time */
    SampleType type;
    uint32_t width, height;
    uint16_t bands, photometric, compression;
    bool tiled, planar, by_rows;
    uint32_t block_width, block_height;
    size_t row_bytes;  /* in a block */
    double absent;     /* the samples of blocks that a sparse file leaves out */
    uint8_t *blocks;   /* those across the window */
    int64_t first_row; /* of these; -1 for none */
} TiffRows;

/* Opens the image that is `directory`th in the file. `rows` must stay where it is until it is
 * closed, which is also due after a failure. */
bool tiff_rows_open(TiffRows *rows, const Bytes *bytes, int directory, Error *error);
void tiff_rows_close(TiffRows *rows);

/* Refuses an image whose blocks lie past the end, or are too short for what they claim to hold. */
bool tiff_rows_check(const TiffRows *rows, Error *error);

/* The window's part of row `y` in `band`, counted from 0. The window stays the same, `y` never
 * decreases, and if the image is planar the band stays the same too. */
bool tiff_rows_load(TiffRows *rows, Window window, int band, int y, double *to, Error *error);

/* The directory of the first image's mask, or 0 if it has none. */
bool tiff_find_mask(const Bytes *bytes, int *directory, Error *error);
