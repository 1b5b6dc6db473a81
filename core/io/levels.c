/* Rounds each kind of content to integers, and foretells the hash of the result. */
#include "io/levels.h"

#include "io/samples.h"
#include "io/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float *row_of(const Raster *raster, int channel, int y) {
    return raster->channels[channel].samples + (size_t)y * (size_t)raster->width;
}

static void fill_linear_row(const Levels *levels, int y, void *row) {
    const Raster *raster = levels->raster;
    const double span = levels->range.high - levels->range.low;
    const double per_unit = span > 0 ? UINT16_MAX / span : 0;
    uint16_t *words = row;
    for (int c = 0; c < levels->per_cell; c++) {
        const float *samples = row_of(raster, c, y);
        const double flat_normal = c < 2 ? 0.5 : 1;
        const double filler = raster->content == RASTER_VECTORS ? flat_normal : levels->range.low;
        for (int x = 0; x < raster->width; x++) {
            const double value = isfinite(samples[x]) ? (double)samples[x] : filler;
            double level = (value - levels->range.low) * per_unit + 0.5;
            level = level > 0 ? level : 0;
            words[x * levels->per_cell + c] = (uint16_t)(level < UINT16_MAX ? level : UINT16_MAX);
        }
    }
}

static void fill_color_row(const Levels *levels, int y, void *row) {
    uint8_t *bytes = row;
    for (int c = 0; c < 3; c++) {
        const float *samples = row_of(levels->raster, c, y);
        for (int x = 0; x < levels->raster->width; x++) {
            bytes[3 * x + c] = isfinite(samples[x]) ? srgb_encode(&levels->srgb, samples[x]) : 0;
        }
    }
}

static void fill_picture_row(const Levels *levels, int y, void *row) {
    const size_t size = 3 * (size_t)levels->raster->width;
    memcpy(row, levels->raster->pixels + (size_t)y * size, size);
}

static void fill_mask_row(const Levels *levels, int y, void *row) {
    const Raster *raster = levels->raster;
    uint8_t *bytes = memset(row, UINT8_MAX, (size_t)raster->width);
    for (int c = 0; c < raster->channel_count; c++) {
        const float *samples = row_of(raster, c, y);
        for (int x = 0; x < raster->width; x++) {
            bytes[x] = isfinite(samples[x]) ? bytes[x] : 0;
        }
    }
}

bool levels_plan(const Raster *raster, Range range, Levels *levels, Error *error) {
    static const Levels PLANS[] = {
        [RASTER_VALUES] = {.per_cell = 1, .bits = 16, .fill_row = fill_linear_row},
        [RASTER_VECTORS] = {.per_cell = 3, .bits = 16, .fill_row = fill_linear_row},
        [RASTER_COLOR] = {.per_cell = 3, .bits = 8, .fill_row = fill_color_row},
        [RASTER_PICTURE] = {.per_cell = 3, .bits = 8, .fill_row = fill_picture_row},
    };
    if (range.given &&
        !(isfinite((float)range.low) && isfinite((float)range.high) && range.low <= range.high)) {
        return FAIL_INPUT(error, "the range %g:%g must be finite, with its lower end first",
                          range.low, range.high);
    }
    *levels = PLANS[raster->content];
    levels->raster = raster;
    levels->range = UNIT_RANGE;
    if (raster->content == RASTER_PICTURE) {
        return true;
    }
    const RasterSummary summary = raster_summarise(raster);
    levels->nodata_cells = summary.nodata_cells;
    if (raster->content == RASTER_COLOR) {
        srgb_fill_table(&levels->srgb);
    } else if (raster->content == RASTER_VALUES) {
        const Range own = {.given = true, .low = summary.min, .high = summary.max};
        levels->range = range.given ? range : own;
        levels->clips = (float)own.low < (float)levels->range.low ||
                        (float)own.high > (float)levels->range.high;
    }
    return true;
}

Levels levels_of_mask(const Raster *raster) {
    return (Levels){.raster = raster, .per_cell = 1, .bits = 8, .fill_row = fill_mask_row};
}

void *levels_allocate_row(const Levels *levels, Error *error) {
    void *row = calloc((size_t)levels->raster->width * (size_t)levels->per_cell, sizeof(uint16_t));
    if (!row) {
        error_set(error, ERROR_RUNNING, "out of memory");
    }
    return row;
}

static void hash_words(const Levels *levels, const uint16_t *words, RowHash *hash) {
    float samples[RASTER_MAX_SIDE];
    for (int c = 0; c < levels->per_cell; c++) {
        for (int x = 0; x < levels->raster->width; x++) {
            samples[x] = level_value(levels->range, words[x * levels->per_cell + c], UINT16_MAX);
        }
        row_hash_add_samples(hash, samples);
    }
}

bool levels_hash(const Levels *levels, char hash[HASH_TEXT_SIZE], Error *error) {
    void *row = levels_allocate_row(levels, error);
    if (!row) {
        return false;
    }
    RowHash rows = row_hash_begin(levels->raster->width, levels->raster->height);
    for (int y = 0; y < levels->raster->height; y++) {
        levels->fill_row(levels, y, row);
        if (levels->bits == 8) {
            row_hash_add_pixels(&rows, row);
        } else {
            hash_words(levels, row, &rows);
        }
    }
    row_hash_end(&rows, hash);
    free(row);
    return true;
}
