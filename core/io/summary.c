/* Sums in one fixed order, so that the mean has the same bits everywhere. */
#include "io/summary.h"

#include <math.h>

RasterSummary raster_summarise(const Raster *raster) {
    const size_t per_cell = raster->content == RASTER_VALUES ? 1 : 3;
    const size_t cells = raster_cell_count(raster);
    RasterSummary summary = {.min = HUGE_VAL, .max = -HUGE_VAL};
    double sum = 0;
    size_t counted = 0;
    for (size_t i = 0; i < cells; i++) {
        bool has_nodata = false;
        for (size_t c = 0; c < per_cell; c++) {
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
