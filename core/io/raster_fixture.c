/* Makes, saves and checks the rasters of tests. */
#include "io/raster_fixture.h"

#include "base/memory.h"
#include "io/georeference.h"

#include <stdio.h>
#include <stdlib.h>

Raster example_raster(RasterContent content, int width, int height) {
    static const char *const COLOR_NAMES[] = {"R", "G", "B"};
    Error error;
    Raster raster = {.width = width, .height = height, .content = content};
    const size_t cells = raster_cell_count(&raster);
    if (content == RASTER_PICTURE) {
        assert_ok(raster_add_pixels(&raster, &error), error);
        for (size_t i = 0; i < 3 * cells; i++) {
            raster.pixels[i] = (uint8_t)(i * 37 % 251);
        }
        return raster;
    }
    const bool is_values = content == RASTER_VALUES;
    for (size_t c = 0; c < (is_values ? 1 : 3); c++) {
        assert_ok(raster_add_channel(&raster, is_values ? "Y" : COLOR_NAMES[c], &error), error);
        for (size_t i = 0; i < cells; i++) {
            const float share = (float)((i * 7919 + c * 3331) % 10007) / 10006;
            raster.channels[c].samples[i] = is_values ? 900 * share - 123.4F : share;
        }
    }
    return raster;
}

void example_place(Raster *raster, bool pixel_is_point) {
    const double inset = pixel_is_point ? 0.5 : 0;
    const Georeference place = {
        .x = {.origin = 600000 + 30 * inset, .per_column = 30},
        .y = {.origin = 4900000 - 20 * inset, .per_row = -20},
        .key_word_count = 20,
        .key_words = {1,    1,     0,  4, 1024, 0, 1, 1,    1025, 0, 1, pixel_is_point ? 2 : 1,
                      1026, 34737, 10, 0, 3072, 0, 1, 32618},
        .number_count = 1,
        .numbers = {0.1 + 0.2},
        .text = "UTM \"18N\"|",
    };
    Error error;
    raster->georeference = georeference_copy(&place, &error);
    assert_ok(raster->georeference, error);
    georeference_measure_cells(raster);
}

const char *example_save(const char *path, const Raster *raster, Range range) {
    static char hash[HASH_TEXT_SIZE];
    Error error;
    const WriteOptions options = {.format = format_choose(NULL, path, &error), .range = range};
    assert_ok(options.format, error);
    FileBatch *batch = file_batch_begin();
    assert_ok(raster_write(batch, path, raster, &options, hash, &error), error);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
    return hash;
}

Raster example_load(const char *path, const ReadOptions *options) {
    Error error;
    Raster raster;
    assert_ok(raster_read(path, options, &raster, &error), error);
    return raster;
}

void assert_raster_hash(const Raster *raster, const char *hash) {
    char actual[HASH_TEXT_SIZE];
    raster_hash(raster, actual);
    assert_string_equal(actual, hash);
}

void assert_raster_refused(const char *path, const ReadOptions *options, const char *reason) {
    Error error;
    Raster raster;
    assert_false(raster_read(path, options, &raster, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
}
