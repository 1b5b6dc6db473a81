/* The range and mean of a raster. */
#pragma once
#include "io/raster.h"

typedef struct {
    double min, max, mean; /* without no-data, and 0 if there is nothing else */
    int64_t nodata_cells;
} RasterSummary;

/* Of the first channel of values, or of all three of anything else. A picture's are 0 to 255. */
RasterSummary raster_summarise(const Raster *raster);

/* The same of the first channel, and without the mean, which takes most of the time. */
RasterSummary raster_measure(const Raster *raster);

/* Adds to a digest what a file says beside the samples that its hash covers, but for its place. */
uint64_t raster_facts_digest(uint64_t digest, const Raster *file);
