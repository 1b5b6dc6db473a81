/* What the parts of the GeoTIFF format share. */
#pragma once
#include "io/codec.h"

#include <tiffio.h>

/* A TIFF in memory, whose errors libtiff reports here and not on standard error. */
typedef struct {
    TIFF *tiff;
    Bytes bytes;
    size_t capacity;     /* 0 if the bytes are borrowed for reading */
    FileOutput *through; /* if not NULL, it takes the bytes, and only their count is kept */
    size_t position;
    bool overran;      /* libtiff only warns of a tag that lies past the end */
    bool lacks_blocks; /* or of too few offsets, which it makes up as those of a sparse file */
    char message[200]; /* the first error */
} MemoryTiff;

/* `file` must stay where it is until it is closed, which is also due if opening fails. */
bool memory_tiff_read(MemoryTiff *file, const Bytes *bytes);
bool memory_tiff_create(MemoryTiff *file, size_t capacity);
bool memory_tiff_pass(MemoryTiff *file, FileOutput *through);
void memory_tiff_close(MemoryTiff *file);

/* Sets the raster's georeference, if the file has one, as it is stored: perhaps south up. The
 * coding is that of `band`, counted from 0. */
bool geotiff_read_tags(TIFF *tiff, int band, Raster *raster, HeightCoding *coding, Error *error);
bool geotiff_declares_nodata(TIFF *tiff);

/* The band that GDAL describes as `name`; or -1, with each description after a comma in `names`. */
int geotiff_find_band(TIFF *tiff, int band_count, const char *name, char *names, size_t size);

bool geotiff_write_tags(TIFF *tiff, const Raster *raster);

/* Whether a file written from `described` would have `place` in its tags. */
bool geotiff_tags_agree(const Georeference *place, const Raster *described);

bool geotiff_decode(Decoding *decoding, Raster *raster, Error *error);
