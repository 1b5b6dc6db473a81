/* The levels of a PNG of any depth and colour type, a row at a time, without gamma. */
#pragma once
#include "io/png_format.h"

typedef struct {
    int64_t width, height;
    int bits;          /* of a level or an index */
    int channel_count; /* 1 to 4: grey or an index, or RGB, and then perhaps alpha */
    bool is_interlaced;
    bool is_too_short; /* for that size */
    int palette_size;  /* 0 unless the levels are indices */
    uint8_t palette[256][4];
    bool has_key;
    int key[3];      /* the grey or colour that is declared transparent */
    char stated[32]; /* the text of CONTENT_KEY */
} PngHeader;

bool png_levels_header(const Bytes *bytes, PngHeader *header, Error *error);

/* Takes row `y`: a cell at a time, as uint16_t if there are 16 bits and otherwise as bytes.
 * Returns whether it wants more. */
typedef bool PngVisitor(void *context, int y, const void *levels);

/* Visits `count` rows from `first`, in order. Those after them are not decoded. */
bool png_levels_visit(const Bytes *bytes, const PngHeader *header, int first, int count,
                      PngVisitor *visit, void *context, Error *error);
