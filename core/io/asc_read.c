/* Reads an ASCII grid's samples: rows from the north, broken into lines anywhere. */
#include "io/asc.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "io/prj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

/* Of the line at `text->at`, which it passes. */
static int64_t count_words(AscText *text) {
    int64_t count = 0;
    while (text->at < text->end && !is_line_break(*text->at)) {
        const size_t length = asc_word_length(text);
        count += length > 0;
        text->at += length > 0 ? length : 1;
    }
    return count;
}

/* Where a row is a line, the first odd line is at fault. `text` is at the first sample. */
static bool refuse_count(AscText text, const AscHeader *header, Error *error) {
    AscText odd = {0};
    AscText last = text;
    int64_t odd_count = 0;
    int64_t total = 0;
    int64_t whole_lines = 0;
    while (asc_skip_blanks(&text)) {
        last = text;
        const int64_t count = count_words(&text);
        total += count;
        whole_lines += count == header->columns;
        if (count != header->columns && !odd.at) {
            odd = last;
            odd_count = count;
        }
    }
    const int64_t wanted = header->columns * header->rows;
    const bool ends_early = total < wanted && (!odd.at || odd.at == last.at || !whole_lines);
    if (odd.at && whole_lines && !ends_early) {
        return FAIL_INPUT(error, "line %lld: has %lld samples, but ncols is %lld", asc_line(&odd),
                          (long long)odd_count, (long long)header->columns);
    }
    return FAIL_INPUT(
        error, "line %lld: ends after %lld samples, but %lldx%lld needs %lld; %s", asc_line(&last),
        (long long)total, (long long)header->columns, (long long)header->rows, (long long)wanted,
        ends_early ? "it is cut off, or ncols or nrows is wrong" : "mend ncols or nrows");
}

/* Points beside commas mean that one of them groups thousands, or separates samples. */
static bool check_marks(const AscText *text, Error *error) {
    const size_t size = (size_t)(text->end - text->at);
    AscText comma = *text;
    comma.at = memchr(text->at, ',', size);
    if (!comma.at || !memchr(text->at, '.', size)) {
        return true;
    }
    while (comma.at > text->at && !asc_is_blank(comma.at[-1])) {
        comma.at--;
    }
    return asc_refuse_word(&comma,
                           "has a comma, in a file with decimal points; separate samples with "
                           "spaces, and do not group thousands",
                           error);
}

static bool read_sample(AscText *text, double *value, Error *error) {
    float sample = 0;
    const char *after = decimal_read_float(text->at, text->end, &sample);
    if (after < text->end && !asc_is_blank(*after)) {
        if (!asc_word_is_void(text)) {
            return asc_refuse_word(text, "is not a number", error);
        }
        sample = NAN;
        after = text->at + asc_word_length(text);
    }
    text->at = after;
    *value = (double)sample;
    return true;
}

/* Samples outside the window are only counted. */
static bool read_samples(const AscText *first, const AscHeader *header, Canvas *canvas,
                         Error *error) {
    const Window window = canvas->window;
    AscText text = *first;
    for (int y = 0; y < header->rows; y++) {
        const int wanted = y >= window.y && y - window.y < window.height ? window.width : 0;
        for (int x = -window.x; x < header->columns - window.x; x++) {
            if (!asc_skip_blanks(&text)) {
                return refuse_count(*first, header, error);
            }
            if (x < 0 || x >= wanted) {
                text.at += asc_word_length(&text);
            } else if (!read_sample(&text, &canvas->row[x], error)) {
                return false;
            }
        }
        if (wanted) {
            canvas_put(canvas, 0, y);
        }
    }
    return !asc_skip_blanks(&text) || refuse_count(*first, header, error);
}

/* Every sample but the last takes at least a digit and a blank. */
static bool check_length(const AscText *text, const AscHeader *header, Error *error) {
    return header->columns * header->rows <= (text->end - text->at + 1) / 2 ||
           FAIL_INPUT(error, "is cut off or damaged (it is too short for %lldx%lld samples)",
                      (long long)header->columns, (long long)header->rows);
}

/* Some programs end no last line, so only a last sample shorter than the one before tells. */
static void end_check(const char *path, const AscText *text) {
    ptrdiff_t lengths[2] = {0};
    const char *at = text->end;
    for (int i = 0; i < 2; i++) {
        for (; at > text->at && !asc_is_blank(at[-1]); at--) {
            lengths[i]++;
        }
        for (; at > text->at && asc_is_blank(at[-1]); at--) {
        }
    }
    if (lengths[0] > 0 && lengths[0] < lengths[1]) {
        notice("%s: ends without a line break, and may be cut off within its last sample",
               file_input_name(path));
    }
}

static bool read_grid(Decoding *decoding, AscText text, Raster *raster, Error *error) {
    Canvas *canvas = &decoding->canvas;
    AscHeader header;
    if (!asc_read_header(&text, &header, error) || !check_length(&text, &header, error) ||
        !canvas_open(canvas, raster, header.columns, header.rows, error) ||
        !check_marks(&text, error)) {
        return false;
    }
    Georeference place = {.x = {.origin = header.west, .per_column = header.cell_x},
                          .y = {.origin = header.south + (double)header.rows * header.cell_y,
                                .per_row = -header.cell_y}};
    if (!georeference_is_usable(&place)) {
        return FAIL_INPUT(error, "its cells of %g by %g are beyond reason; mend its header",
                          header.cell_x, header.cell_y);
    }
    canvas->coding = (HeightCoding){
        .scale = prj_read(decoding->path, &place), .nodata = header.nodata, .is_single = true};
    if (!canvas_add_channel(canvas, raster, "Y", error) ||
        !read_samples(&text, &header, canvas, error) ||
        !georeference_attach(raster, &place, error)) {
        return false;
    }
    raster->states_height_unit = canvas->coding.scale != 1;
    end_check(decoding->path, &text);
    if (!header.is_placed) {
        free(raster->georeference);
        raster->georeference = NULL;
    }
    return true;
}

/* Plain text, which may be gigabytes, is read where it lies. */
bool asc_decode(Decoding *decoding, Raster *raster, Error *error) {
    const Bytes *bytes = decoding->bytes;
    size_t length = bytes->size;
    char *decoded =
        text_begins_plainly(bytes->data, length) ? NULL : text_decode(bytes->data, length, &length);
    const char *start = decoded ? decoded : (const char *)bytes->data;
    const bool read = read_grid(decoding, (AscText){start, start, start + length}, raster, error);
    free(decoded);
    return read;
}
