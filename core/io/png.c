/* PNG: the format's entry in the table, and its writer. */
#include "io/png_format.h"

#include <stdlib.h>

enum { SIGNATURE_BYTES = 8, WRITE_BUFFER_BYTES = 1 << 16 };

static bool has_signature(const Bytes *bytes) {
    return bytes->size >= SIGNATURE_BYTES && png_sig_cmp(bytes->data, 0, SIGNATURE_BYTES) == 0;
}

static void fail_writing(png_structp png, const char *message) {
    error_set(png_get_error_ptr(png), ERROR_RUNNING, "cannot encode: %s", message);
    png_longjmp(png, 1);
}

void png_ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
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
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail_writing, png_ignore_warning);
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
    .decode = png_decode,
    .encode = encode,
};
