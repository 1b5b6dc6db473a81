/* Rounds each kind of content to integers, and foretells the hash of the result. */
#include "io/levels.h"

#include "io/codec.h"
#include "io/samples.h"
#include "io/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t row_start(const Levels *levels, int y) {
    const Raster *raster = levels->raster;
    return (size_t)(levels->south_first ? raster->height - 1 - y : y) * (size_t)raster->width;
}

static const float *row_of(const Levels *levels, int channel, int y) {
    return levels->raster->channels[channel].samples + row_start(levels, y);
}

static uint32_t top_of(const Levels *levels) {
    return levels->packing ? packing_top(levels->packing) : (1U << levels->bits) - 1;
}

static void round_row(const Levels *levels, int channel, int y, int32_t *numbers) {
    const Range range = levels->range;
    const double top = top_of(levels);
    const double per_unit = range.high > range.low ? top / (range.high - range.low) : 0;
    const double flat_normal = channel < 2 ? 0.5 : 1;
    const double filler = levels->raster->content == RASTER_VECTORS ? flat_normal : range.low;
    const float *samples = row_of(levels, channel, y);
    for (int x = 0; x < levels->raster->width; x++) {
        const double value = isfinite(samples[x]) ? (double)samples[x] : filler;
        double level = (value - range.low) * per_unit + 0.5;
        level = level > 0 ? level : 0;
        numbers[x] = (int32_t)(level < top ? level : top);
    }
}

static void fill_linear_row(const Levels *levels, int y, void *row) {
    int32_t numbers[RASTER_MAX_SIDE];
    const int width = levels->raster->width;
    const int per_cell = levels->per_cell;
    for (int c = 0; c < per_cell; c++) {
        round_row(levels, c, y, numbers);
        for (int x = 0; x < width && levels->bits == 8; x++) {
            ((uint8_t *)row)[x * per_cell + c] = (uint8_t)numbers[x];
        }
        for (int x = 0; x < width && levels->bits == 16; x++) {
            ((uint16_t *)row)[x * per_cell + c] = (uint16_t)numbers[x];
        }
    }
}

static void fill_packed_row(const Levels *levels, int y, void *row) {
    int32_t numbers[RASTER_MAX_SIDE];
    round_row(levels, 0, y, numbers);
    for (int x = 0; x < levels->raster->width; x++) {
        packing_split(levels->packing, (uint32_t)numbers[x], (uint8_t *)row + 3 * x);
    }
}

static void fill_color_row(const Levels *levels, int y, void *row) {
    for (int c = 0; c < 3; c++) {
        const float *samples = row_of(levels, c, y);
        for (int x = 0; x < levels->raster->width; x++) {
            const float light = isfinite(samples[x]) ? samples[x] : 0;
            if (levels->bits == 8) {
                ((uint8_t *)row)[3 * x + c] = srgb_encode(&levels->srgb, light);
            } else {
                ((uint16_t *)row)[3 * x + c] = srgb_encode_deep(light);
            }
        }
    }
}

static void fill_picture_row(const Levels *levels, int y, void *row) {
    memcpy(row, levels->raster->pixels + 3 * row_start(levels, y), levels_row_bytes(levels));
}

static void fill_mask_row(const Levels *levels, int y, void *row) {
    const int width = levels->raster->width;
    uint8_t *bytes = memset(row, UINT8_MAX, (size_t)width);
    for (int c = 0; c < levels->raster->channel_count; c++) {
        const float *samples = row_of(levels, c, y);
        for (int x = 0; x < width; x++) {
            bytes[x] = isfinite(samples[x]) ? bytes[x] : 0;
        }
    }
    const float *valid = levels->valid ? levels->valid + row_start(levels, y) : NULL;
    for (int x = 0; valid && x < width; x++) {
        bytes[x] = valid[x] < 0.5f ? 0 : bytes[x];
    }
}

static void values_plan(Range range, Levels *levels) {
    const RasterSummary summary = raster_measure(levels->raster);
    const Range own = {.given = true, .low = summary.min, .high = summary.max};
    levels->range = range.given ? range : own;
    if (levels->packing) {
        levels->range = levels->packing->range_m.given ? levels->packing->range_m : levels->range;
        levels->per_cell = 3;
        levels->bits = 8;
        levels->fill_row = fill_packed_row;
    }
    levels->clips =
        (float)own.low < (float)levels->range.low || (float)own.high > (float)levels->range.high;
}

bool levels_plan(const Raster *raster, const WriteOptions *options, Levels *levels, Error *error) {
    static const Levels PLANS[] = {
        [RASTER_VALUES] = {.per_cell = 1, .bits = 16, .fill_row = fill_linear_row},
        [RASTER_VECTORS] = {.per_cell = 3, .bits = 16, .fill_row = fill_linear_row},
        [RASTER_COLOR] = {.per_cell = 3, .bits = 8, .fill_row = fill_color_row},
        [RASTER_PICTURE] = {.per_cell = 3, .bits = 8, .fill_row = fill_picture_row},
    };
    const Range range = options->range;
    if (range.given &&
        !(isfinite((float)range.low) && isfinite((float)range.high) && range.low <= range.high)) {
        return FAIL_INPUT(error, "the range %g:%g must be finite, with its lower end first",
                          range.low, range.high);
    }
    *levels = PLANS[raster->content];
    levels->raster = raster;
    levels->range = UNIT_RANGE;
    levels->south_first = options->south_first;
    if (options->bits && raster->content != RASTER_PICTURE) {
        levels->bits = options->bits;
    }
    if (raster->content == RASTER_COLOR) {
        srgb_fill_table(&levels->srgb);
    } else if (raster->content == RASTER_VECTORS) {
        levels->per_cell = raster->channel_count;
    } else if (raster->content == RASTER_VALUES) {
        levels->packing = options->format->packing;
        values_plan(range, levels);
    }
    return true;
}

Levels levels_of_mask(const Raster *raster, const float *valid) {
    return (Levels){
        .raster = raster, .per_cell = 1, .bits = 8, .valid = valid, .fill_row = fill_mask_row};
}

int64_t levels_count_voids(const Levels *mask) {
    uint8_t row[RASTER_MAX_SIDE];
    int64_t count = 0;
    for (int y = 0; y < mask->raster->height; y++) {
        fill_mask_row(mask, y, row);
        for (int x = 0; x < mask->raster->width; x++) {
            count += row[x] == 0;
        }
    }
    return count;
}

void *levels_allocate_row(const Levels *levels, Error *error) {
    void *row = calloc(levels_row_bytes(levels), 1);
    if (!row) {
        error_set(error, ERROR_RUNNING, "out of memory");
    }
    return row;
}

static uint32_t level_at(const Levels *levels, const void *row, int x, int channel) {
    const int i = x * levels->per_cell + channel;
    if (levels->packing) {
        return packing_level(levels->packing, (const uint8_t *)row + i);
    }
    return levels->bits == 8 ? ((const uint8_t *)row)[i] : ((const uint16_t *)row)[i];
}

/* Colours of 8 bits come back as a picture, and a fourth channel not at all. */
static void row_hash(const Levels *levels, void *row, const uint8_t *known, RowHash *hash) {
    const int width = levels->raster->width;
    const int channels = levels->raster->content == RASTER_VALUES ? 1 : 3;
    if (channels == 3 && levels->bits == 8) {
        for (int x = 0; levels->per_cell > 3 && x < width; x++) {
            memmove((uint8_t *)row + 3 * x, (uint8_t *)row + levels->per_cell * x, 3);
        }
        row_hash_add_pixels(hash, row);
        return;
    }
    float samples[RASTER_MAX_SIDE];
    const double top = top_of(levels);
    for (int c = 0; c < channels; c++) {
        for (int x = 0; x < width; x++) {
            samples[x] = !known || known[x]
                             ? level_value(levels->range, level_at(levels, row, x, c), top)
                             : NAN;
        }
        row_hash_add_samples(hash, samples);
    }
}

bool levels_hash(const Levels *levels, const Levels *mask, char hash[HASH_TEXT_SIZE],
                 Error *error) {
    void *row = levels_allocate_row(levels, error);
    if (!row) {
        return false;
    }
    const int height = levels->raster->height;
    uint8_t known[RASTER_MAX_SIDE];
    RowHash rows = row_hash_begin(levels->raster->width, height);
    for (int y = 0; y < height; y++) {
        levels->fill_row(levels, levels->south_first ? height - 1 - y : y, row);
        if (mask) {
            fill_mask_row(mask, y, known);
        }
        row_hash(levels, row, mask ? known : NULL, &rows);
    }
    row_hash_end(&rows, hash);
    free(row);
    return true;
}
