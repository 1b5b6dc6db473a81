/* Bare samples with no header: floats (.r32), 16-bit levels (.r16), or either or bytes (.raw). They
 * are written little-endian, north row first. */
#include "base/path.h"
#include "io/codec.h"
#include "io/samples.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The bytes of a sample. */
enum { ANY_DEPTH = 0, BYTE = 1, WORD = 2, FLOAT = 4 };

/* The content is judged from this many runs, spread through the file. */
enum { PROBE_RUNS = 64, PROBE_RUN_BYTES = 4096, PLAINLY_SMOOTHER = 4 };

typedef enum { ORDER_LITTLE, ORDER_BIG, ORDER_GUESSED } ByteOrder;

typedef struct {
    int64_t width, height;
    int depth;
    bool is_big_endian;
} RawShape;

static int word_at(const uint8_t *bytes, bool is_big_endian) {
    return bytes[is_big_endian] | bytes[!is_big_endian] << 8;
}

/* Sums of the steps between neighbours, under each way of taking the bytes. */
typedef struct {
    int64_t bytes, fourth_bytes;
    int64_t little_words, big_words, even_bytes;
} Roughness;

static Roughness measure_roughness(const Bytes *file) {
    Roughness sums = {0};
    for (size_t run = 0; run < PROBE_RUNS; run++) {
        const size_t start = file->size / PROBE_RUNS * run / FLOAT * FLOAT;
        for (size_t i = start; i < start + PROBE_RUN_BYTES && i + FLOAT < file->size; i++) {
            const uint8_t *at = file->data + i;
            sums.bytes += abs(at[1] - at[0]);
            sums.fourth_bytes += abs(at[FLOAT] - at[0]);
            if (i % WORD == 0) {
                sums.little_words += abs(word_at(at + WORD, false) - word_at(at, false));
                sums.big_words += abs(word_at(at + WORD, true) - word_at(at, true));
                sums.even_bytes += abs(at[WORD] - at[0]);
            }
        }
    }
    return sums;
}

/* Eight bits in the upper byte of a little-endian word also look smoother when swapped, but then
 * the other byte never changes. */
static bool looks_big_endian(const Bytes *file) {
    const Roughness sums = measure_roughness(file);
    return sums.even_bytes > 0 && PLAINLY_SMOOTHER * sums.big_words < sums.little_words;
}

/* In floats a byte resembles the fourth from it more than the next. */
static bool looks_like_floats(const Bytes *file) {
    const Roughness sums = measure_roughness(file);
    return sums.fourth_bytes < sums.bytes;
}

static bool fits(size_t length, int depth, int64_t width, int64_t height, RawShape *shape) {
    if (width < 1 || height < 1 || width > INT32_MAX || height > INT32_MAX) {
        return false;
    }
    const size_t cells = (size_t)width * (size_t)height;
    const size_t each = length % cells == 0 ? length / cells : 0;
    *shape = (RawShape){.width = width, .height = height, .depth = (int)(each <= FLOAT ? each : 0)};
    return depth ? each == (size_t)depth : each == BYTE || each == WORD || each == FLOAT;
}

/* As in "ridge_1009x505.r16". */
static bool fits_name(const char *path, size_t length, int depth, RawShape *shape) {
    for (const char *rest = path_name(path); *rest;) {
        char *end = NULL;
        rest += strcspn(rest, "0123456789");
        const int64_t width = strtoll(rest, &end, 10);
        if (tolower((unsigned char)end[0]) == 'x' && isdigit((unsigned char)end[1]) &&
            fits(length, depth, width, strtoll(end + 1, NULL, 10), shape)) {
            return true;
        }
        rest = end;
    }
    return false;
}

static bool fits_square(size_t length, int depth, RawShape *shape) {
    const int64_t side = (int64_t)sqrt((double)length / depth);
    return fits(length, depth, side, side, shape);
}

/* A square of floats is as long as one of bytes with twice its side. */
static bool fits_any_square(const Bytes *file, RawShape *shape) {
    return fits_square(file->size, WORD, shape) ||
           (fits_square(file->size, FLOAT, shape) && looks_like_floats(file)) ||
           fits_square(file->size, BYTE, shape);
}

static bool find_shape(const Decoding *decoding, int depth, RawShape *shape, Error *error) {
    const size_t length = decoding->bytes->size;
    const size_t count = length / (size_t)(depth ? depth : BYTE);
    const char *unit = depth ? "samples" : "bytes";
    const int64_t width = decoding->options.width;
    const int64_t height = decoding->options.height;
    if (depth && length % (size_t)depth != 0) {
        return FAIL_DAMAGED(error, "its length is not a whole number of samples");
    }
    if (width || height) {
        return fits(length, depth, width, height, shape) ||
               FAIL_INPUT(error,
                          "holds %zu %s, but --input-size %" PRId64 "x%" PRId64 " needs %" PRId64
                          "%s",
                          count, unit, width, height, width * height,
                          depth ? "" : " samples of 1, 2 or 4 bytes");
    }
    return fits_name(decoding->path, length, depth, shape) ||
           (depth ? fits_square(length, depth, shape) : fits_any_square(decoding->bytes, shape)) ||
           FAIL_INPUT(error,
                      "its %zu %s make no square and no sidecar fits them; "
                      "unless it is cut off, give --input-size WxH",
                      count, unit);
}

static void load_row(const RawShape *shape, const uint8_t *bytes, double *row, size_t count) {
    for (size_t x = 0; shape->depth == BYTE && x < count; x++) {
        row[x] = bytes[x];
    }
    for (size_t x = 0; shape->depth == WORD && x < count; x++) {
        row[x] = word_at(bytes + WORD * x, shape->is_big_endian);
    }
    for (size_t x = 0; shape->depth == FLOAT && x < count; x++) {
        float sample;
        memcpy(&sample, bytes + FLOAT * x, sizeof sample);
        row[x] = (double)sample;
    }
}

static bool decode(Decoding *decoding, int depth, ByteOrder order, Raster *raster, Error *error) {
    Canvas *canvas = &decoding->canvas;
    const char *channel = decoding->options.channel;
    if (channel && strcmp(channel, "1") != 0 && strcmp(channel, "Y") != 0) {
        return FAIL_INPUT(error, "has one channel, so --channel %s names none", channel);
    }
    RawShape shape = {0};
    if (!find_shape(decoding, depth, &shape, error) ||
        !canvas_open(canvas, raster, shape.width, shape.height, error) ||
        !canvas_add_channel(canvas, raster, "Y", error)) {
        return false;
    }
    decoding->swapped_bytes = order == ORDER_GUESSED && shape.depth == WORD && !decoding->is_own &&
                              looks_big_endian(decoding->bytes);
    shape.is_big_endian = order == ORDER_BIG || decoding->swapped_bytes;
    canvas->coding.is_single = shape.depth == FLOAT;
    if (shape.depth != FLOAT) {
        decoding_expect_levels(decoding, 8 * shape.depth, raster);
    }
    const Window window = canvas->window;
    for (int y = window.y; y < window.y + window.height; y++) {
        const size_t first = (size_t)y * (size_t)shape.width + (size_t)window.x;
        load_row(&shape, decoding->bytes->data + first * (size_t)shape.depth, canvas->row,
                 (size_t)window.width);
        canvas_put(canvas, 0, y);
    }
    return true;
}

static bool decode_r32(Decoding *decoding, Raster *raster, Error *error) {
    return decode(decoding, FLOAT, ORDER_LITTLE, raster, error);
}

static bool decode_r16(Decoding *decoding, Raster *raster, Error *error) {
    const ByteOrder order = decoding->options.format ? ORDER_LITTLE : ORDER_GUESSED;
    return decode(decoding, WORD, order, raster, error);
}

static bool decode_r16be(Decoding *decoding, Raster *raster, Error *error) {
    return decode(decoding, WORD, ORDER_BIG, raster, error);
}

static bool decode_r8(Decoding *decoding, Raster *raster, Error *error) {
    return decode(decoding, BYTE, ORDER_LITTLE, raster, error);
}

static bool decode_raw(Decoding *decoding, Raster *raster, Error *error) {
    return decode(decoding, ANY_DEPTH, ORDER_GUESSED, raster, error);
}

static bool encode_floats(const Encoding *encoding, Error *error) {
    (void)error;
    const Raster *raster = encoding->raster;
    const size_t width = (size_t)raster->width;
    float row[RASTER_MAX_SIDE];
    for (size_t start = 0; start < raster_cell_count(raster); start += width) {
        samples_make_canonical(row, raster->channels[0].samples + start, width);
        file_output_write(encoding->output, row, width * sizeof(float));
    }
    return true;
}

static bool encode_levels(const Encoding *encoding, Error *error) {
    const Levels *levels = encoding->levels;
    void *row = levels_allocate_row(levels, error);
    const bool allocated = row != NULL;
    for (int y = 0; allocated && y < encoding->raster->height; y++) {
        levels->fill_row(levels, y, row);
        file_output_write(encoding->output, row, levels_row_bytes(levels));
    }
    free(row);
    return allocated;
}

const Format R32_FORMAT = {
    .extensions = {"r32", "f32"},
    .contents = CONTENT_BIT(RASTER_VALUES),
    .needs_sidecar = true,
    .decode = decode_r32,
    .encode = encode_floats,
};

const Format R16_FORMAT = {
    .extensions = {"r16"},
    .contents = CONTENT_BIT(RASTER_VALUES),
    .is_integer = true,
    .needs_sidecar = true,
    .decode = decode_r16,
    .encode = encode_levels,
};

const Format RAW_FORMAT = {
    .extensions = {"raw"},
    .contents = CONTENT_BIT(RASTER_VALUES),
    .is_integer = true,
    .needs_sidecar = true,
    .decode = decode_raw,
    .encode = encode_levels,
};

const Format R16BE_FORMAT = {
    .extensions = {"r16be"}, .is_integer = true, .needs_sidecar = true, .decode = decode_r16be};

const Format R8_FORMAT = {
    .extensions = {"r8"}, .is_integer = true, .needs_sidecar = true, .decode = decode_r8};
