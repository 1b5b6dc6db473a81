/* Reads PNG of any depth and colour type. Gamma and alpha are ignored. */
#include "io/png_format.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static void fail_reading(png_structp png, const char *message) {
    (void)FAIL_DAMAGED(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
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
        Canvas *canvas = &decoding->canvas;
        raster->content = RASTER_PICTURE;
        bool fine = canvas_open(canvas, raster, raster->width, raster->height, error);
        for (int c = 0; fine && c < 3; c++) {
            fine = canvas_add_channel(canvas, raster, "", error);
            const Window window = canvas->window;
            for (int y = window.y; fine && y < window.y + window.height; y++) {
                for (int x = 0; x < window.width; x++) {
                    canvas->row[x] =
                        level_at(reader, (size_t)y * (size_t)raster->width + (size_t)(window.x + x),
                                 (size_t)c);
                }
                canvas_put(canvas, c, y);
            }
        }
        return fine;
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

bool png_decode(Decoding *decoding, Raster *raster, Error *error) {
    Reader reader = {.unread = *decoding->bytes, .stated = ""};
    reader.png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail_reading, png_ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool decoded = (reader.info || FAIL_RUNNING(error, "out of memory")) &&
                         try_reading(&reader, raster, error) &&
                         take_content(&reader, decoding, raster, error);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.levels);
    return decoded;
}
