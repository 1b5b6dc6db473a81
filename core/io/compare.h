/* How far, and where, two rasters differ. */
#pragma once
#include "io/raster.h"

typedef struct {
    bool same_shape;           /* size and count of channels; if not, the rest is 0 */
    int64_t cells;             /* in all */
    int64_t differing_cells;   /* in any channel, with the mismatches of no-data */
    int64_t nodata_mismatches; /* cells with data on one side only */
    double max_abs, rms;       /* over samples with data on both; for pictures, in levels of 255 */
    double max_share, rms_share; /* the same, over the largest magnitude on either side */
} Difference;

/* Over all channels, paired in order, or over all pixels. */
Difference raster_compare(const Raster *a, const Raster *b);

/* Draws `a` in dim grey. Cells that differ go from yellow to red at the largest difference, or
 * are magenta where one side has no data, and each lies in a blue patch that shows from afar. */
bool raster_difference_picture(const Raster *a, const Raster *b, Raster *picture, Error *error);
