/* What the parts of the PNG format share.
 *
 * libpng reports an error by longjmp. Each function that calls setjmp therefore keeps what it
 * allocates in a struct of its caller's, which frees it. */
#pragma once
#include "io/codec.h"

#include <png.h>

enum { SIGNATURE_BYTES = 8 };

/* A text chunk that tells what the colours are: one of these, or the name of a Packing. */
#define CONTENT_KEY "Tellus content"
#define CONTENT_PICTURE "picture"
#define CONTENT_VECTORS "vectors"

/* A text chunk that holds what would be the sidecar, if the file went to a stream. */
#define SIDECAR_KEY "Tellus sidecar"

/* Writes all that follows the header. */
bool png_write_levels(FileOutput *output, const Levels *levels, Error *error);

void png_ignore_warning(png_structp png, const char *message);

/* The text of SIDECAR_KEY where it lies in `bytes`, with no NUL; empty if there is none. */
Bytes png_find_sidecar(const Bytes *bytes);

bool png_decode(Decoding *decoding, Raster *raster, Error *error);
