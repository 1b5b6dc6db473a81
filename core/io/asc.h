/* What the parts of ESRI's ASCII grid share. */
#pragma once
#include "io/codec.h"

bool asc_has_signature(const Bytes *bytes);
bool asc_decode(Decoding *decoding, Raster *raster, Error *error);

/* What is left to read of a text that begins at `start`. It need not end in a NUL. */
typedef struct {
    const char *start, *at, *end;
} AscText;

typedef struct {
    int64_t columns, rows;
    double cell_x, cell_y;
    bool is_placed;
    double west, south; /* the outer corner */
    double nodata;      /* NaN for none */
} AscHeader;

/* Stops at the first sample. */
bool asc_read_header(AscText *text, AscHeader *header, Error *error);

/* Control characters, such as the end-of-file mark of DOS, count; NUL does not. */
static inline bool asc_is_blank(char c) {
    return c > 0 && c <= ' ';
}

/* False at the end of the text. */
static inline bool asc_skip_blanks(AscText *text) {
    while (text->at < text->end && asc_is_blank(*text->at)) {
        text->at++;
    }
    return text->at < text->end;
}

/* These concern the word at `text->at`. A void is NaN or infinity, as any program prints them. */
size_t asc_word_length(const AscText *text);
bool asc_word_is_void(const AscText *text);
long long asc_line(const AscText *text);

/* Sets the error `line 9: "x" is not a number`, and is false. */
bool asc_refuse_word(const AscText *text, const char *complaint, Error *error);
