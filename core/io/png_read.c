/* Decides what a PNG holds (heights, packed heights, vectors or a picture) and reads it so. */
#include "io/packed_read.h"
#include "io/png_levels.h"
#include "io/world_file.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RED, GREEN, BLUE, ALPHA, RGBA, COLORS = ALPHA, INDEX = -1 };

typedef struct {
    PngHeader header;
    Canvas *canvas;
    uint8_t *rgba; /* room for a row of the file */

    bool is_colored, weighs_packing;
    PackingEvidence evidence;

    int first_part, part_count; /* RED to ALPHA, or INDEX */
    const Packing *packing;
} Png;

static bool has_colors(const PngHeader *header) {
    return header->palette_size || header->channel_count >= COLORS;
}

static bool has_alpha(const PngHeader *header) {
    return header->channel_count % 2 == 0;
}

static int stored_at(const PngHeader *header, const void *levels, int x, int channel) {
    const size_t i = (size_t)x * (size_t)header->channel_count + (size_t)channel;
    return header->bits == 16 ? ((const uint16_t *)levels)[i] : ((const uint8_t *)levels)[i];
}

/* Grey is its own red, green and blue. ALPHA is only for a file that has it. */
static int part_at(const PngHeader *header, const void *levels, int x, int part) {
    if (header->palette_size) {
        const int index = stored_at(header, levels, x, 0);
        return part == INDEX ? index : header->palette[index][part];
    }
    const int color = header->channel_count >= COLORS ? part : 0;
    return stored_at(header, levels, x, part == ALPHA ? header->channel_count - 1 : color);
}

static bool is_keyed(const PngHeader *header, const void *levels, int x) {
    return header->has_key && part_at(header, levels, x, RED) == header->key[RED] &&
           part_at(header, levels, x, GREEN) == header->key[GREEN] &&
           part_at(header, levels, x, BLUE) == header->key[BLUE];
}

/* For a file of at most 8 bits. */
static void expand_row(const Png *png, const void *levels, int first, int count) {
    const PngHeader *header = &png->header;
    const bool knows_alpha = header->palette_size || has_alpha(header);
    for (int x = first; x < first + count; x++) {
        uint8_t *pixel = png->rgba + RGBA * (size_t)(x - first);
        for (int part = RED; part < COLORS; part++) {
            pixel[part] = (uint8_t)part_at(header, levels, x, part);
        }
        pixel[ALPHA] = knows_alpha ? (uint8_t)part_at(header, levels, x, ALPHA)
                                   : (uint8_t)(is_keyed(header, levels, x) ? 0 : UINT8_MAX);
    }
}

static bool survey_row(void *context, int y, const void *levels) {
    (void)y;
    Png *png = context;
    const PngHeader *header = &png->header;
    for (int x = 0; x < header->width && !png->is_colored; x++) {
        const int red = part_at(header, levels, x, RED);
        png->is_colored =
            red != part_at(header, levels, x, GREEN) || red != part_at(header, levels, x, BLUE);
    }
    if (png->weighs_packing) {
        expand_row(png, levels, 0, (int)header->width);
        packing_weigh_row(&png->evidence, png->rgba, (int)header->width);
        png->weighs_packing = packing_is_possible(&png->evidence);
    }
    return !png->is_colored || png->weighs_packing;
}

static void load_packed(const Png *png, const void *levels, Window window, double *row) {
    expand_row(png, levels, window.x, window.width);
    for (int x = 0; x < window.width; x++) {
        const uint8_t *pixel = png->rgba + RGBA * (size_t)x;
        row[x] = pixel[ALPHA] ? packed_sample(png->packing, pixel) : (double)NAN;
    }
}

static void load_part(const Png *png, const void *levels, Window window, int part, double *row) {
    for (int x = 0; x < window.width; x++) {
        row[x] = part_at(&png->header, levels, window.x + x, part);
    }
}

static bool put_row(void *context, int y, const void *levels) {
    const Png *png = context;
    const PngHeader *header = &png->header;
    const Window window = png->canvas->window;
    double *row = png->canvas->row;
    for (int c = 0; c < png->part_count; c++) {
        if (png->packing) {
            load_packed(png, levels, window, row);
        } else {
            load_part(png, levels, window, png->first_part + c, row);
        }
        for (int x = 0; header->has_key && png->part_count == 1 && x < window.width; x++) {
            row[x] = is_keyed(header, levels, window.x + x) ? (double)NAN : row[x];
        }
        canvas_put(png->canvas, c, y);
    }
    return true;
}

static bool find_part(const PngHeader *header, const char *name, int *part, Error *error) {
    const char *letters = has_colors(header) ? "RGBA" : "YA";
    const int count = header->palette_size ? RGBA : header->channel_count;
    const int letter = name[0] && !name[1] ? toupper((unsigned char)name[0]) : '?';
    for (int i = 0; i < count; i++) {
        if (letter == letters[i] || letter == '1' + i) {
            *part = letters[i] == 'A' ? ALPHA : i;
            return true;
        }
    }
    *part = RED;
    return (!has_colors(header) && strchr("RGB", letter)) ||
           FAIL_INPUT(error, "has no channel \"%s\"; --channel takes 1 to %d, or a letter of %.*s",
                      name, count, count, letters);
}

static void expect_heights(Png *png, int part, Decoding *decoding, Raster *raster) {
    const bool is_from_palette = png->header.palette_size && part != INDEX;
    png->first_part = part;
    decoding_expect_levels(decoding, is_from_palette ? 8 : png->header.bits, raster);
}

static void expect_colors(Png *png, RasterContent content, Raster *raster) {
    raster->content = content;
    png->part_count = COLORS;
    if (content == RASTER_VECTORS) {
        png->canvas->coding.range = UNIT_RANGE;
        png->canvas->coding.top = png->header.bits == 16 ? UINT16_MAX : UINT8_MAX;
    }
}

static bool expect_packed(Png *png, const Packing *packing, Decoding *decoding, Raster *raster,
                          Error *error) {
    png->packing = packing;
    decoding_expect_packed(decoding, packing, raster);
    return (has_colors(&png->header) && png->header.bits <= 8) ||
           FAIL_INPUT(error, "is not 8-bit RGB, so it cannot be read as %s", packing->name);
}

/* The whole file is looked at, so that every window of it is read alike. */
static bool choose_by_colors(Png *png, Decoding *decoding, Raster *raster, Error *error) {
    const PngHeader *header = &png->header;
    const ReadOptions *options = &decoding->options;
    const bool is_shallow = header->bits <= 8;
    png->weighs_packing = options->as_heights && is_shallow && !options->range_m.given;
    if (!png_levels_visit(decoding->bytes, header, 0, (int)header->height, survey_row, png,
                          error)) {
        return false;
    }
    if (!png->is_colored) {
        expect_heights(png, RED, decoding, raster);
        return true;
    }
    if (is_shallow && !options->as_heights) {
        expect_colors(png, RASTER_PICTURE, raster);
        return true;
    }
    decoding->recognised = png->weighs_packing ? packing_recognise(&png->evidence) : NULL;
    if (decoding->recognised) {
        return expect_packed(png, decoding->recognised, decoding, raster, error);
    }
    decoding->read_indices = header->palette_size > 0;
    decoding->lost_color = !decoding->read_indices;
    expect_heights(png, decoding->read_indices ? INDEX : RED, decoding, raster);
    return true;
}

static bool choose_content(Png *png, Decoding *decoding, Raster *raster, Error *error) {
    const PngHeader *header = &png->header;
    const ReadOptions *options = &decoding->options;
    const Packing *named = packing_named(options->format);
    const Packing *stated = has_colors(header) ? packing_named(header->stated) : NULL;
    if (options->channel || !(named || has_colors(header))) {
        int part = RED;
        if (options->channel && !find_part(header, options->channel, &part, error)) {
            return false;
        }
        expect_heights(png, part, decoding, raster);
        return true;
    }
    if (named || stated) {
        return expect_packed(png, named ? named : stated, decoding, raster, error);
    }
    if (header->bits <= 8 && strcmp(header->stated, CONTENT_PICTURE) == 0) {
        expect_colors(png, RASTER_PICTURE, raster);
    } else if (options->as_shares || strcmp(header->stated, CONTENT_VECTORS) == 0) {
        const bool is_picture = options->as_shares && header->bits <= 8;
        expect_colors(png, is_picture ? RASTER_PICTURE : RASTER_VECTORS, raster);
    } else {
        return choose_by_colors(png, decoding, raster, error);
    }
    return true;
}

bool png_decode(Decoding *decoding, Raster *raster, Error *error) {
    Png png = {.canvas = &decoding->canvas, .part_count = 1};
    const PngHeader *header = &png.header;
    if (!png_levels_header(decoding->bytes, &png.header, error) ||
        !canvas_open(png.canvas, raster, header->width, header->height, error)) {
        return false;
    }
    if (header->is_too_short) {
        return FAIL_DAMAGED(error, "it is too short for its size");
    }
    png.rgba = malloc(RGBA * (size_t)header->width);
    const bool decoded = (png.rgba || FAIL_RUNNING(error, "out of memory")) &&
                         choose_content(&png, decoding, raster, error) &&
                         place_from_path(decoding, "pgw", raster, error) &&
                         canvas_add_channels(png.canvas, raster, error) &&
                         png_levels_visit(decoding->bytes, header, png.canvas->window.y,
                                          png.canvas->window.height, put_row, &png, error);
    free(png.rgba);
    return decoded;
}
