/* What a file says beyond its samples, as one JSON object. The same text is a sidecar, an
 * attribute of an EXR and the description of a TIFF; man/files.md lists its keys. */
#pragma once
#include "io/format.h"

/* The part that only a sidecar has. */
typedef struct {
    char file_format[16];      /* or empty */
    Range range;               /* of an integer format */
    char hash[HASH_TEXT_SIZE]; /* north row first, and before any mask; or empty */
    bool has_mask;             /* NAME.mask.png is black where filled samples are no-data */
    bool south_first;          /* the file's rows, and not its mask's, run from south to north */
} Storage;

typedef struct {
    Raster raster; /* without samples; what the text leaves out is zero */
    Storage storage;
} Description;

/* The text is the caller's to free. `storage` may be NULL. */
char *description_print(const Raster *raster, const Storage *storage, Error *error);

/* `text` need not end in a NUL. On failure `description` is empty. */
bool description_parse(const char *text, size_t size, Description *description, Error *error);

/* Whether it gives the raster's size, or none. Other programs resize a file and keep its text. */
bool description_fits(const Description *description, const Raster *raster);

/* Moves cell size, tile, sea, georeference and recipe to `raster`, in place of its own. */
void description_apply(Description *description, Raster *raster);

void description_free(Description *description);
