/* PNG: 16-bit grey values, 16-bit vectors and 8-bit sRGB. Gamma and alpha are ignored.
 *
 * libpng reports an error by longjmp. Each function that calls setjmp therefore keeps what it
 * allocates in a struct of its caller's, which frees it. */
#include "io/codec.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* A text chunk that tells a grey picture or a normal map from heights saved as RGB. */
#define CONTENT_KEY "Tellus content"
#define CONTENT_PICTURE "picture"
#define CONTENT_VECTORS "vectors"

enum { SIGNATURE_BYTES = 8, WRITE_BUFFER_BYTES = 1 << 16 };

typedef struct {
    png_structp png;
    png_infop info;
    Bytes unread;
    void *levels;       /* the whole image, without alpha or palette */
    size_t per_cell;    /* 1 or 3 */
    int top;            /* the highest level of the file's depth */
    int nodata;         /* the grey level declared transparent, or -1 */
    const char *stated; /* the text of CONTENT_KEY */
} Reader;

static bool has_signature(const Bytes *bytes) {
    return bytes->size >= SIGNATURE_BYTES && png_sig_cmp(bytes->data, 0, SIGNATURE_BYTES) == 0;
}

static void fail_reading(png_structp png, const char *message) {
    (void)FAIL_DAMAGED(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void fail_writing(png_structp png, const char *message) {
    error_set(png_get_error_ptr(png), ERROR_RUNNING, "cannot encode: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep data, size_t size) {
    Bytes *unread = png_get_io_ptr(png);
    if (size > unread->size) {
        png_error(png, "it ends early");
    }
    memcpy(data, unread->data, size);
    unread->data += size;
    unread->size -= size;
}

static void read_statements(Reader *reader) {
    png_color_16p transparent = NULL;
    const bool is_grey = png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_GRAY;
    png_get_tRNS(reader->png, reader->info, NULL, NULL, &transparent);
    reader->nodata = is_grey && transparent ? transparent->gray : -1;
    png_textp texts = NULL;
    const int count = png_get_text(reader->png, reader->info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        reader->stated = strcmp(texts[i].key, CONTENT_KEY) == 0 ? texts[i].text : reader->stated;
    }
}

static bool read_levels(Reader *reader, Raster *raster, Error *error) {
    png_structp png = reader->png;
    png_infop info = reader->info;
    png_set_read_fn(png, &reader->unread, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    png_read_info(png, info);
    if (!raster_set_size(raster, png_get_image_width(png, info), png_get_image_height(png, info),
                         error)) {
        return false;
    }
    if (png_get_rowbytes(png, info) * (size_t)raster->height / MAX_DEFLATE_RATIO >
        reader->unread.size) {
        return FAIL_DAMAGED(error, "it is too short for its size");
    }
    read_statements(reader);
    reader->top = (1 << png_get_bit_depth(png, info)) - 1;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        png_set_palette_to_rgb(png);
        reader->top = UINT8_MAX;
    }
    png_set_packing(png);
    png_set_strip_alpha(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    reader->per_cell = png_get_channels(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    reader->levels = calloc((size_t)raster->height, row_bytes);
    if (!reader->levels) {
        return FAIL_RUNNING(error, "out of memory for %dx%d samples", raster->width,
                            raster->height);
    }
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)raster->height; y++) {
            png_read_row(png, (png_bytep)reader->levels + y * row_bytes, NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_reading(Reader *reader, Raster *raster, Error *error) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    return read_levels(reader, raster, error);
}

static int level_at(const Reader *reader, size_t cell, size_t channel) {
    const size_t i = cell * reader->per_cell + channel;
    return reader->top == UINT16_MAX ? ((const uint16_t *)reader->levels)[i]
                                     : ((const uint8_t *)reader->levels)[i];
}

static bool is_coloured(const Reader *reader, size_t cells) {
    for (size_t i = 0; i < cells && reader->per_cell == 3; i++) {
        if (level_at(reader, i, 0) != level_at(reader, i, 1) ||
            level_at(reader, i, 0) != level_at(reader, i, 2)) {
            return true;
        }
    }
    return false;
}

static bool take_channel(const Reader *reader, const char *name, Range range, Raster *raster,
                         Error *error) {
    const size_t channel = (size_t)raster->channel_count;
    const size_t cells = raster_cell_count(raster);
    float *samples = raster_add_channel(raster, name, error);
    for (size_t i = 0; samples && i < cells; i++) {
        const int level = level_at(reader, i, channel);
        const float value = range.given ? level_value(range, level, reader->top) : (float)level;
        samples[i] = level == reader->nodata ? NAN : value;
    }
    return samples != NULL;
}

static bool take_content(Reader *reader, Decoding *decoding, Raster *raster, Error *error) {
    const bool coloured = is_coloured(reader, raster_cell_count(raster));
    if (reader->per_cell == 3 && reader->top == UINT8_MAX &&
        (coloured || strcmp(reader->stated, CONTENT_PICTURE) == 0)) {
        raster->content = RASTER_PICTURE;
        raster->pixels = reader->levels;
        reader->levels = NULL;
        return true;
    }
    if (reader->per_cell == 3 &&
        (decoding->options.as_shares || strcmp(reader->stated, CONTENT_VECTORS) == 0)) {
        raster->content = RASTER_VECTORS;
        return take_channel(reader, "R", UNIT_RANGE, raster, error) &&
               take_channel(reader, "G", UNIT_RANGE, raster, error) &&
               take_channel(reader, "B", UNIT_RANGE, raster, error);
    }
    const Range range = decoding->options.as_shares ? UNIT_RANGE : decoding->options.range_m;
    decoding->used_range = range.given;
    decoding->unscaled_top = range.given ? 0 : reader->top;
    decoding->lost_color = coloured;
    return take_channel(reader, "Y", range, raster, error);
}

static bool decode(Decoding *decoding, Raster *raster, Error *error) {
    Reader reader = {.unread = *decoding->bytes, .stated = ""};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail_reading, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool decoded = (reader.info || FAIL_RUNNING(error, "out of memory")) &&
                         try_reading(&reader, raster, error) &&
                         take_content(&reader, decoding, raster, error);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.levels);
    return decoded;
}

static void write_bytes(png_structp png, png_bytep data, size_t size) {
    file_output_write(png_get_io_ptr(png), data, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_levels(png_structp png, png_infop info, const Encoding *encoding, void *row) {
    const Levels *levels = encoding->levels;
    const Raster *raster = encoding->raster;
    png_set_write_fn(png, encoding->output, write_bytes, flush_nothing);
    /* On terrain these are both the fastest settings and, in 16 bits, the smallest. */
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_buffer_size(png, WRITE_BUFFER_BYTES);
    png_set_IHDR(png, info, (png_uint_32)raster->width, (png_uint_32)raster->height, levels->bits,
                 levels->per_cell == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (levels->per_cell == 3) {
        const bool is_vectors = raster->content == RASTER_VECTORS;
        const png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE,
                               .key = CONTENT_KEY,
                               .text = is_vectors ? CONTENT_VECTORS : CONTENT_PICTURE};
        png_set_text(png, info, &text, 1);
        if (!is_vectors) {
            png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        }
    }
    png_write_info(png, info);
    png_set_swap(png);
    for (int y = 0; y < raster->height; y++) {
        levels->fill_row(levels, y, row);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const Encoding *encoding, void *row) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_levels(png, info, encoding, row);
    return true;
}

static bool encode(const Encoding *encoding, Error *error) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail_writing, ignore_warning);
    png_infop info = png_create_info_struct(png);
    void *row = levels_allocate_row(encoding->levels, error);
    const bool encoded = ((info && row) || FAIL_RUNNING(error, "out of memory")) &&
                         try_writing(png, info, encoding, row);
    png_destroy_write_struct(&png, &info);
    free(row);
    return encoded;
}

const Format PNG_FORMAT = {
    .extensions = {"png"},
    .contents = CONTENT_BIT(RASTER_VALUES) | CONTENT_BIT(RASTER_VECTORS) |
                CONTENT_BIT(RASTER_COLOR) | CONTENT_BIT(RASTER_PICTURE),
    .is_integer = true,
    .needs_sidecar = true,
    .has_signature = has_signature,
    .decode = decode,
    .encode = encode,
};
