/* PNG, and the heights packed into it: their entries in the table, and their writer. */
#include "io/png_format.h"

#include "io/description.h"

#include <stdlib.h>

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

static const char *content_name(const Levels *levels) {
    if (levels->packing) {
        return levels->packing->name;
    }
    return levels->bits == 16 ? CONTENT_VECTORS : CONTENT_PICTURE;
}

static void write_header(png_structp png, png_infop info, const Encoding *encoding,
                         char *description) {
    static const int COLOR_TYPES[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGB_ALPHA};
    const Levels *levels = encoding->levels;
    const Raster *raster = encoding->raster;
    png_set_write_fn(png, encoding->output, write_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)raster->width, (png_uint_32)raster->height, levels->bits,
                 COLOR_TYPES[levels->per_cell], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    if (levels->per_cell > 1) {
        const png_text text = {.compression = PNG_TEXT_COMPRESSION_NONE,
                               .key = CONTENT_KEY,
                               .text = (char *)content_name(levels)};
        png_set_text(png, info, &text, 1);
    }
    if (levels->per_cell > 1 &&
        (raster->content == RASTER_COLOR || raster->content == RASTER_PICTURE ||
         encoding->options->is_frame)) {
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    if (description) {
        const png_text text = {
            .compression = PNG_ITXT_COMPRESSION_NONE, .key = SIDECAR_KEY, .text = description};
        png_set_text(png, info, &text, 1);
    }
    png_write_info(png, info);
}

static bool try_writing(png_structp png, png_infop info, const Encoding *encoding,
                        char *description) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_header(png, info, encoding, description);
    return true;
}

static bool encode(const Encoding *encoding, Error *error) {
    char *description =
        encoding->storage ? description_print(encoding->raster, encoding->storage, error) : NULL;
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail_writing, png_ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool begun =
        ((info && (description || !encoding->storage)) || FAIL_RUNNING(error, "out of memory")) &&
        try_writing(png, info, encoding, description);
    png_destroy_write_struct(&png, &info);
    free(description);
    return begun && png_write_levels(encoding->output, encoding->levels, error);
}

#define PNG_TRAITS                                                                                 \
    .is_integer = true, .needs_sidecar = true, .embeds_storage = true, .decode = png_decode,       \
    .encode = encode

#define PACKED_FORMAT(name, which)                                                                 \
    {                                                                                              \
        .extensions = {name}, .packing = &PACKINGS[which], .contents = CONTENT_BIT(RASTER_VALUES), \
        PNG_TRAITS                                                                                 \
    }

const Format PNG_FORMAT = {
    .extensions = {"png"},
    .contents = CONTENT_BIT(RASTER_VALUES) | CONTENT_BIT(RASTER_VECTORS) |
                CONTENT_BIT(RASTER_COLOR) | CONTENT_BIT(RASTER_PICTURE),
    .has_signature = has_signature,
    PNG_TRAITS,
};

const Format TERRAIN_RGB_FORMAT = PACKED_FORMAT("terrain-rgb", PACKING_TERRAIN_RGB);
const Format TERRARIUM_FORMAT = PACKED_FORMAT("terrarium", PACKING_TERRARIUM);
const Format RG16_FORMAT = PACKED_FORMAT("rg16", PACKING_RG16);
