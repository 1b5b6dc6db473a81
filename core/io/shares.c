/* Brings any raster to one channel from 0 to 1. */
#include "io/shares.h"

#include "io/levels.h"
#include "io/summary.h"

#include <math.h>

/* The luma of Rec. 709, in whole parts so that a grey keeps its level exactly. */
enum { LUMA_RED = 2126, LUMA_GREEN = 7152, LUMA_BLUE = 722, LUMA_WHOLE = 10000 };

static double brightness(const Raster *raster, size_t cell) {
    if (raster->content == RASTER_VALUES) {
        return raster_sample(raster, 0, cell);
    }
    return (LUMA_RED * raster_sample(raster, 0, cell) +
            LUMA_GREEN * raster_sample(raster, 1, cell) +
            LUMA_BLUE * raster_sample(raster, 2, cell)) /
           LUMA_WHOLE;
}

static Range range_of(const Raster *raster) {
    if (raster->content != RASTER_VALUES) {
        return (Range){true, 0, raster->content == RASTER_PICTURE ? UINT8_MAX : 1};
    }
    const RasterSummary summary = raster_measure(raster);
    const bool as_it_is = (summary.min >= 0 && summary.max <= 1) || !(summary.max > summary.min);
    return as_it_is ? UNIT_RANGE : (Range){true, summary.min, summary.max};
}

static bool shares_take(const Raster *raster, Raster *shares, Error *error) {
    *shares = (Raster){.width = raster->width, .height = raster->height};
    const Range range = range_of(raster);
    float *samples = raster_add_channel(shares, "Y", error);
    for (size_t i = 0; samples && i < raster_cell_count(raster); i++) {
        const double share = (brightness(raster, i) - range.low) / (range.high - range.low);
        samples[i] = share > 0 ? (float)fmin(share, 1) : 0;
    }
    return samples;
}

bool raster_read_shares(const char *path, Raster *shares, Error *error) {
    Raster raster;
    const bool read = raster_read(path, &(ReadOptions){.as_shares = true}, &raster, error) &&
                      shares_take(&raster, shares, error);
    raster_free(&raster);
    return read;
}
