/* Places a picture that holds no place itself. */
#pragma once
#include "io/codec.h"

/* Looks for a world file: the path with `extension` ("tfw", "pgw"), its own and a "w", or "wld"; a
 * .prj may name its system. Failing that, packed heights at a path ending ZOOM/COLUMN/ROW are a
 * tile of a web map. With either, sets the georeference and cells and turns the open canvas north
 * up. Neither is no error.
 */
bool place_from_path(Decoding *decoding, const char *extension, Raster *raster, Error *error);
