/* A raster's extra planes, as they follow the last scanline of an EXR. Other programs do not look
 * there, and one that rewrites the heights drops the planes, which would no longer match them. */
#pragma once
#include "io/format.h"

/* Writes nothing for a raster without extras. */
void appendix_write(FileOutput *output, const Raster *raster);

/* Adds the extras at the end of `bytes`, if there are any. */
bool appendix_read(const Bytes *bytes, Raster *raster, Error *error);
