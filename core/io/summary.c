/* Sums in one fixed order, so that the mean has the same bits everywhere. */
#include "io/summary.h"

#include "base/digest.h"
#include "math/scalar.h"

#include <math.h>

static RasterSummary summarise_values(const float *samples, size_t cells) {
    float min = HUGE_VALF;
    float max = -HUGE_VALF;
    double sum = 0;
    size_t counted = 0;
    for (size_t i = 0; i < cells; i++) {
        if (isfinite(samples[i])) {
            min = samples[i] < min ? samples[i] : min;
            max = samples[i] > max ? samples[i] : max;
            sum += (double)samples[i];
            counted++;
        }
    }
    const int64_t nodata_cells = (int64_t)(cells - counted);
    return counted ? (RasterSummary){(double)min, (double)max, sum / (double)counted, nodata_cells}
                   : (RasterSummary){.nodata_cells = nodata_cells};
}

static RasterSummary summarise_colors(const Raster *raster, size_t cells) {
    RasterSummary summary = {.min = HUGE_VAL, .max = -HUGE_VAL};
    double sum = 0;
    size_t counted = 0;
    for (size_t i = 0; i < cells; i++) {
        bool has_nodata = false;
        for (size_t c = 0; c < 3; c++) {
            const double value = raster_sample(raster, c, i);
            if (!isfinite(value)) {
                has_nodata = true;
                continue;
            }
            summary.min = value < summary.min ? value : summary.min;
            summary.max = value > summary.max ? value : summary.max;
            sum += value;
            counted++;
        }
        summary.nodata_cells += has_nodata;
    }
    if (counted == 0) {
        return (RasterSummary){.nodata_cells = summary.nodata_cells};
    }
    summary.mean = sum / (double)counted;
    return summary;
}

RasterSummary raster_summarise(const Raster *raster) {
    const size_t cells = raster_cell_count(raster);
    return raster->content == RASTER_VALUES ? summarise_values(raster->channels[0].samples, cells)
                                            : summarise_colors(raster, cells);
}

/* As integers that sort like the floats, so that the loop vectorises. */
RasterSummary raster_measure(const Raster *raster) {
    const uint32_t exponent = 0x7f800000U;
    const float *samples = raster->channels[0].samples;
    const size_t cells = raster_cell_count(raster);
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    uint32_t voids = 0;
    for (size_t i = 0; i < cells; i++) {
        const uint32_t absent = -(uint32_t)((float_bits(samples[i]) & exponent) == exponent);
        const uint32_t rank = float_rank(samples[i]);
        low = (rank | absent) < low ? rank | absent : low;
        high = (rank & ~absent) > high ? rank & ~absent : high;
        voids -= absent;
    }
    if (voids == cells) {
        return (RasterSummary){.nodata_cells = voids};
    }
    return (RasterSummary){.min = (double)float_from_rank(low),
                           .max = (double)float_from_rank(high),
                           .nodata_cells = voids};
}

uint64_t raster_facts_digest(uint64_t digest, const Raster *file) {
    const double facts[] = {file->cell_x_m, file->cell_y_m, file->has_sea, file->sea_m};
    for (int c = 0; c < file->channel_count; c++) {
        digest = digest_text(digest, file->channels[c].name);
    }
    return digest_join(digest_bytes(digest, facts, sizeof facts), raster_extras_digest(file));
}
