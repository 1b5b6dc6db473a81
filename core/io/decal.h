/* Reads the pictures that a model wears: PNG, JPEG, TGA and TIFF. */
#pragma once
#include "base/file.h"

#include <stdint.h>

enum { DECAL_MOST_SIDE = 16384, DECAL_MOST_TEXELS = 1 << 26 };

typedef struct {
    uint8_t *texels; /* sRGB and opacity, top row first; the owner's to free, even on failure */
    int width, height;
} Decal;

/* A file in another format leaves it without texels, and is no failure. */
bool decal_read(const char *path, Decal *decal, Error *error);

/* For the decoders. Refuses a size past the limits, or past what the file's bytes can hold. */
bool decal_check_size(int64_t width, int64_t height, size_t most_texels, Error *error);

/* This one sets the size that a file claims and makes it white, or refuses. */
bool decal_begin(Decal *decal, int64_t width, int64_t height, Error *error);
bool decal_decode_jpeg(const Bytes *bytes, Decal *decal, Error *error);
bool decal_decode_tga(const Bytes *bytes, Decal *decal, Error *error);
