/* Finds where the files of a mosaic lie. */
#pragma once
#include "io/format.h"

typedef struct {
    const char *path;
    ReadOptions options; /* but for the crop */
    Raster described;    /* what the file says of itself, with a single cell for samples */
    Window at;           /* its size, and then its place in the mosaic */
} MosaicTile;

/* Sets every tile's place, counting from the north-west corner of all, and the size of all. */
bool mosaic_lay_out(MosaicTile *tiles, int count, Window *whole, Error *error);

/* The last of the ways: by the column and row in each name. The places may start anywhere. */
bool mosaic_place_by_names(MosaicTile *tiles, int count, Error *error);

#define FAIL_MISFIT(error, a, b, reason)                                                           \
    FAIL_INPUT(error, "%s and %s make no mosaic: %s", (a)->path, (b)->path, reason)
