/* Drives libpng. It only reads forward, so each visit starts from the top of the file. */
#include "io/png_levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An interlaced row is complete only in the last pass. So many bytes of rows are gathered at once.
 */
enum { MOST_GATHERED_BYTES = 1 << 29 };

/* A chunk is its length, its type, its data and a checksum. */
enum { FIELD_BYTES = 4, CHUNK_FRAME_BYTES = 3 * FIELD_BYTES };

typedef struct {
    png_structp png;
    png_infop info;
    Bytes unread;
    uint8_t *rows;
    PngHeader *header; /* to fill; or else the following */
    int first, count;
    PngVisitor *visit;
    void *context;
    bool wants_more;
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
    /* libpng allocates all that a chunk claims before it reads any, unless it holds pixels. */
    if (png_get_io_state(png) == (PNG_IO_READING | PNG_IO_CHUNK_HDR) &&
        png_get_uint_32(data) > unread->size &&
        memcmp(data + FIELD_BYTES, "IDAT", FIELD_BYTES) != 0) {
        png_error(png, "it ends within a chunk");
    }
}

static void read_colors(const Reader *reader, PngHeader *header) {
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_color_16p key = NULL;
    png_get_tRNS(reader->png, reader->info, &alphas, &alpha_count, &key);
    if (png_get_color_type(reader->png, reader->info) == PNG_COLOR_TYPE_PALETTE) {
        png_colorp colors = NULL;
        png_get_PLTE(reader->png, reader->info, &colors, &header->palette_size);
        for (int i = 0; i < header->palette_size; i++) {
            uint8_t *rgba = header->palette[i];
            rgba[0] = colors[i].red;
            rgba[1] = colors[i].green;
            rgba[2] = colors[i].blue;
            rgba[3] = alphas && i < alpha_count ? alphas[i] : UINT8_MAX;
        }
    } else if (key) {
        const bool is_grey = header->channel_count == 1;
        header->has_key = true;
        header->key[0] = is_grey ? key->gray : key->red;
        header->key[1] = is_grey ? key->gray : key->green;
        header->key[2] = is_grey ? key->gray : key->blue;
    }
}

static void read_header(const Reader *reader, PngHeader *header) {
    png_structp png = reader->png;
    png_infop info = reader->info;
    *header = (PngHeader){.width = png_get_image_width(png, info),
                          .height = png_get_image_height(png, info),
                          .bits = png_get_bit_depth(png, info),
                          .channel_count = png_get_channels(png, info),
                          .is_interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE};
    header->is_too_short = png_get_rowbytes(png, info) >
                           reader->unread.size * MAX_DEFLATE_RATIO / (size_t)header->height;
    read_colors(reader, header);
    png_textp texts = NULL;
    const int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        if (strcmp(texts[i].key, CONTENT_KEY) == 0) {
            snprintf(header->stated, sizeof header->stated, "%s", texts[i].text);
        }
    }
}

static bool read_rows(Reader *reader, Error *error) {
    png_structp png = reader->png;
    png_set_packing(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    const size_t row_bytes = png_get_rowbytes(png, reader->info);
    const int height = (int)png_get_image_height(png, reader->info);
    const int end = reader->first + reader->count;
    reader->rows = calloc(passes > 1 ? (size_t)reader->count : 1, row_bytes);
    if (!reader->rows) {
        return FAIL_RUNNING(error, "out of memory for its rows");
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (int y = 0; y < (pass < passes ? height : end) && reader->wants_more; y++) {
            const bool is_wanted = y >= reader->first && y < end;
            uint8_t *row = reader->rows;
            row += is_wanted && passes > 1 ? (size_t)(y - reader->first) * row_bytes : 0;
            png_read_row(png, is_wanted ? row : NULL, NULL);
            if (is_wanted && pass == passes) {
                reader->wants_more = reader->visit(reader->context, y, row);
            }
        }
    }
    if (end == height && reader->wants_more) {
        png_read_end(png, NULL);
    }
    return true;
}

static bool read_file(Reader *reader, Error *error) {
    png_set_read_fn(reader->png, &reader->unread, read_bytes);
    /* The canvas has the better message. */
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(reader->png, reader->info);
    if (reader->header) {
        read_header(reader, reader->header);
        return true;
    }
    return read_rows(reader, error);
}

static bool try_reading(Reader *reader, Error *error) {
    if (setjmp(png_jmpbuf(reader->png))) {
        return false;
    }
    return read_file(reader, error);
}

static bool run(Reader *reader, Error *error) {
    reader->png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail_reading, png_ignore_warning);
    reader->info = png_create_info_struct(reader->png);
    const bool done =
        (reader->info || FAIL_RUNNING(error, "out of memory")) && try_reading(reader, error);
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    free(reader->rows);
    return done;
}

/* Gives the data of the next chunk of that type from `at`, and moves past it. */
static bool next_chunk(const Bytes *bytes, const char *type, size_t *at, Bytes *data) {
    while (*at + CHUNK_FRAME_BYTES <= bytes->size) {
        unsigned char *chunk = bytes->data + *at;
        *data = (Bytes){.data = chunk + 2 * FIELD_BYTES, .size = png_get_uint_32(chunk)};
        *at += CHUNK_FRAME_BYTES + data->size;
        if (*at <= bytes->size && memcmp(chunk + FIELD_BYTES, type, FIELD_BYTES) == 0) {
            return true;
        }
    }
    return false;
}

Bytes png_find_sidecar(const Bytes *bytes) {
    /* Not compressed, in no language, and with no translation of the key. */
    static const char START[] = SIDECAR_KEY "\0\0\0\0";
    Bytes text;
    for (size_t at = SIGNATURE_BYTES; next_chunk(bytes, "iTXt", &at, &text);) {
        if (text.size > sizeof START && memcmp(text.data, START, sizeof START) == 0) {
            return (Bytes){.data = text.data + sizeof START, .size = text.size - sizeof START};
        }
    }
    return (Bytes){0};
}

bool png_levels_header(const Bytes *bytes, PngHeader *header, Error *error) {
    if (!run(&(Reader){.unread = *bytes, .header = header}, error)) {
        return false;
    }
    header->is_too_short |= !next_chunk(bytes, "IEND", &(size_t){SIGNATURE_BYTES}, &(Bytes){0});
    return true;
}

bool png_levels_visit(const Bytes *bytes, const PngHeader *header, int first, int count,
                      PngVisitor *visit, void *context, Error *error) {
    const int64_t row_bytes = header->width * header->channel_count * (header->bits > 8 ? 2 : 1);
    const int at_once = header->is_interlaced ? (int)(MOST_GATHERED_BYTES / row_bytes) + 1 : count;
    for (int done = 0; done < count; done += at_once) {
        Reader reader = {.unread = *bytes,
                         .first = first + done,
                         .count = count - done < at_once ? count - done : at_once,
                         .visit = visit,
                         .context = context,
                         .wants_more = true};
        if (!run(&reader, error)) {
            return false;
        }
        if (!reader.wants_more) {
            break;
        }
    }
    return true;
}
