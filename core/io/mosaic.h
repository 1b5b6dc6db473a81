/* Reads neighbouring tiles as one raster. */
#pragma once
#include "io/format.h"

/* The files may be in any order and of any formats; one alone is read as raster_read reads it.
 * They are placed by their georeferences, or else by where --tiles cut them, or else by names such
 * as NAME_x0_y0 and Z/X/Y. Where they overlap data beats no-data, and gaps are no-data.
 *
 * `crop` and `may_reduce` apply to the whole, and the other options to each file. The result has
 * the channels that all files have, and their recipe and sea if they agree. `options` may be NULL.
 */
bool raster_read_mosaic(const char *const *paths, int count, const ReadOptions *options,
                        Raster *raster, Error *error);
