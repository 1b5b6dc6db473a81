/* For tests of files: rasters to write, and ways to check what comes back. */
#pragma once
#include "base/scratch_fixture.h"
#include "io/format.h"

/* Uneven samples: hundreds of metres for values, and 0 to 1 otherwise. */
Raster example_raster(RasterContent content, int width, int height);

/* In UTM zone 18N with cells of 30 by 20 m, whose first outer corner is at (600000, 4900000). */
void example_place(Raster *raster, bool pixel_is_point);

/* Writes and commits in the format that `path` names. Returns the hash, until the next call. */
const char *example_save(const char *path, const Raster *raster, Range range);

/* `options` may be NULL. */
Raster example_load(const char *path, const ReadOptions *options);

void assert_raster_hash(const Raster *raster, const char *hash);
void assert_raster_refused(const char *path, const ReadOptions *options, const char *reason);
