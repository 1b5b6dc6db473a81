/* Height files, with their sidecars, masks, world files and .prj files. */
#include "base/array.h"
#include "base/fuzz.h"
#include "io/description.h"
#include "io/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static void raster_require_sound(const Raster *raster) {
    FUZZ_REQUIRE(raster->width >= 1 && raster->width <= RASTER_MAX_SIDE);
    FUZZ_REQUIRE(raster->height >= 1 && raster->height <= RASTER_MAX_SIDE);
    FUZZ_REQUIRE(isfinite(raster->cell_x_m) && raster->cell_x_m >= 0);
    FUZZ_REQUIRE(isfinite(raster->cell_y_m) && raster->cell_y_m >= 0);
    const RasterSummary summary = raster_summarise(raster);
    FUZZ_REQUIRE(isfinite(summary.min) && isfinite(summary.max));

    /* What a conversion would write of it can be read again. */
    Error error;
    Description again;
    char *text = description_print(raster, NULL, &error);
    FUZZ_REQUIRE(text && description_parse(text, strlen(text), &again, &error));
    description_free(&again);
    free(text);
}

static bool raster_try(const char *path, const ReadOptions *options, Error *error) {
    Raster raster;
    const bool read = raster_read(path, options, &raster, error);
    if (read) {
        raster_require_sound(&raster);
    }
    raster_free(&raster);
    return read;
}

/* As heights, and if that works as a mask's picture, by window and by channel. */
static bool heights_read(const char *path, Error *error) {
    static const ReadOptions OTHERS[] = {
        {.as_shares = true, .may_reduce = true},
        {.crop = {1, 1, 2, 1}, .nodata_rule = NODATA_GIVEN, .range_m = {true, -5, 900}},
        {.channel = "2", .cell_m = 30}};
    const bool read = raster_try(path, &(ReadOptions){.as_heights = true}, error);
    for (int i = 0; read && i < COUNT_OF(OTHERS); i++) {
        Error ignored;
        raster_try(path, &OTHERS[i], &ignored);
    }
    return read;
}

/* No input is as long as a tile, so one of even length is filled up with zeros. */
static bool hgt_read(const char *path, Error *error) {
    const off_t tile_bytes = 2 * 1201 * 1201;
    struct stat status;
    FUZZ_REQUIRE(stat(path, &status) == 0);
    FUZZ_REQUIRE(status.st_size % 2 || truncate(path, tile_bytes) == 0);
    return raster_try(path, &(ReadOptions){.as_heights = true, .crop = {0, 0, 64, 2}}, error);
}

static void big_word_put(unsigned char *to, unsigned long word) {
    for (int i = 0; i < 4; i++) {
        to[i] = (unsigned char)(word >> (24 - 8 * i));
    }
}

/* A record ends with the sum of its bytes. */
static void dted_mend(unsigned char *data, size_t size) {
    enum { ROWS_AT = 51, FIRST_RECORD = 3428, PREFIX_BYTES = 8, SUM_BYTES = 4 };
    size_t rows = 0;
    for (size_t i = ROWS_AT; i < ROWS_AT + 4 && i < size; i++) {
        rows = 10 * rows + data[i] % 16;
    }
    const size_t summed = PREFIX_BYTES + 2 * rows;
    for (size_t at = FIRST_RECORD; at + summed + SUM_BYTES <= size; at += summed + SUM_BYTES) {
        unsigned long sum = 0;
        for (size_t i = 0; i < summed; i++) {
            sum += data[at + i];
        }
        big_word_put(data + at + summed, sum);
    }
}

/* A chunk is its length, its type, its content, and the CRC of those two. */
static void png_mend(unsigned char *data, size_t size) {
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 };
    for (size_t at = SIGNATURE_BYTES; at + FRAME_BYTES <= size && data[1] == 'P';) {
        const size_t length = (size_t)data[at + 2] << 8 | data[at + 3];
        if (at + FRAME_BYTES + length <= size) {
            big_word_put(data + at + 8 + length, crc32(0, data + at + 4, (uInt)length + 4));
        }
        at += FRAME_BYTES + length;
    }
}

const Harness ASC_HARNESS = {"asc", "in.asc", NULL, heights_read};
const Harness HGT_HARNESS = {"hgt", "N44W072.hgt", NULL, hgt_read};
const Harness DTED_HARNESS = {"dted", "in.dt1", dted_mend, heights_read};
const Harness RAW_HARNESS = {"raw", "in.raw", NULL, heights_read};
const Harness PNG_HARNESS = {"png", "in.png", png_mend, heights_read};
const Harness TIFF_HARNESS = {"tiff", "in.tif", NULL, heights_read};
const Harness EXR_HARNESS = {"exr", "in.exr", NULL, heights_read};
