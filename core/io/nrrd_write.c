/* Writes floats as a NRRD, a slice at a time, so that no grid need lie whole on the host. */
#include "io/nrrd_header.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "base/exhaustion.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { PIECE_BYTES = 1 << 16, GZIP_WINDOW_BITS = MAX_WBITS + 16, MEMORY_LEVEL = 8 };

static void vector_print(FILE *out, Vec3d v) {
    char x[DECIMAL_TEXT_SIZE];
    char y[DECIMAL_TEXT_SIZE];
    char z[DECIMAL_TEXT_SIZE];
    fprintf(out, " (%s,%s,%s)", decimal_print(x, v.x + 0.0), decimal_print(y, v.y + 0.0),
            decimal_print(z, v.z + 0.0));
}

/* Moves past one character of valid UTF-8. */
static uint32_t point_take(const char **text) {
    uint32_t point = (unsigned char)*(*text)++;
    point &= point >= 0xf0 ? 0x07 : point >= 0xe0 ? 0x0f : point >= 0xc0 ? 0x1f : 0x7f;
    while (((unsigned char)**text & 0xc0) == 0x80) {
        point = point << 6 | ((unsigned char)*(*text)++ & 0x3f);
    }
    return point;
}

/* As one line of ASCII with neither of NRRD's own escapes, \n and \\, which some readers undo and
 * others do not. To all it is then the same JSON. */
static void recipe_print(FILE *out, const char *recipe) {
    size_t length;
    char *text = text_decode(recipe, strlen(recipe), &length);
    for (const char *at = text; *at;) {
        const uint32_t point = point_take(&at);
        if (point == '\n') {
            at += strspn(at, " ");
        } else if (point == '\\' && (*at == 'n' || *at == '\\')) {
            fprintf(out, "\\u%04x", *at++ == 'n' ? '\n' : '\\');
        } else if (point >= 0x10000) {
            fprintf(out, "\\u%04x\\u%04x", 0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff));
        } else {
            fprintf(out, point >= ' ' && point <= '~' ? "%c" : "\\u%04x", point);
        }
    }
    free(text);
}

/* The hash comes last, before the blank line. The caller frees it. */
static char *header_new(const Nrrd *layout, bool gzip, const char *hash, size_t *size) {
    const bool has_parts = layout->parts > 1;
    char *text = NULL;
    FILE *out = open_memstream(&text, size);
    if (!out) {
        memory_exhausted();
    }
    fprintf(out, NRRD_MAGIC "4\ntype: float\ndimension: %d\nspace: 3D-right-handed\nsizes:",
            3 + has_parts);
    if (has_parts) {
        fprintf(out, " %d", layout->parts);
    }
    fprintf(out, " %d %d %d\nspace directions:%s", layout->size[0], layout->size[1],
            layout->size[2], has_parts ? " none" : "");
    for (int axis = 0; axis < 3; axis++) {
        vector_print(out, layout->steps_m[axis]);
    }
    fputs("\nspace origin:", out);
    vector_print(out, layout->origin_m);
    fprintf(out, "\nspace units: \"m\" \"m\" \"m\"\nkinds:%s domain domain domain\n",
            has_parts ? " vector" : "");
    fprintf(out, "centerings:%s cell cell cell\nendian: little\nencoding: %s\n",
            has_parts ? " ???" : "", gzip ? "gzip" : "raw");
    if (layout->content) {
        fprintf(out, "content: %s\n", layout->content);
    }
    if (layout->unit) {
        fprintf(out, "sample units: \"%s\"\n", layout->unit);
    }
    if (layout->recipe) {
        fputs(NRRD_RECIPE_KEY ":=", out);
        recipe_print(out, layout->recipe);
        fputc('\n', out);
    }
    fprintf(out, NRRD_HASH_KEY ":=%s\n\n", hash);
    const bool is_cut = ferror(out);
    if (fclose(out) != 0 || is_cut) {
        memory_exhausted();
    }
    return text;
}

static void header_write(FileOutput *output, const Nrrd *layout, bool gzip, const char *hash) {
    size_t size;
    char *text = header_new(layout, gzip, hash, &size);
    file_output_write(output, text, size);
    free(text);
}

static void packed_write(FileOutput *output, z_stream *stream, const void *data, size_t size,
                         bool is_last) {
    unsigned char piece[PIECE_BYTES];
    stream->next_in = data;
    stream->avail_in = (unsigned)size;
    do {
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        deflate(stream, is_last ? Z_FINISH : Z_NO_FLUSH);
        file_output_write(output, piece, sizeof piece - stream->avail_out);
    } while (stream->avail_out == 0);
}

/* With no output it only hashes, and with no stream it writes them raw. */
static void samples_write(FileOutput *output, z_stream *stream, const Nrrd *layout,
                          NrrdSource source, char hash[HASH_TEXT_SIZE]) {
    RowHash slices = nrrd_hash_begin(layout);
    const size_t parts = (size_t)layout->parts;
    const size_t count = parts * slices.width;
    float *stored = memory_new(count, sizeof *stored);
    for (int z = 0; z < layout->size[2]; z++) {
        const float *slice = source.slice(source.context, z);
        for (size_t part = 0; part < parts; part++, slice += slices.width) {
            row_hash_add_samples(&slices, slice);
            for (size_t cell = 0; cell < slices.width; cell++) {
                stored[cell * parts + part] = slice[cell];
            }
        }
        samples_make_canonical(stored, stored, count);
        if (stream) {
            packed_write(output, stream, stored, count * sizeof *stored, z + 1 == layout->size[2]);
        } else if (output) {
            file_output_write(output, stored, count * sizeof *stored);
        }
    }
    free(stored);
    row_hash_end(&slices, hash);
}

bool nrrd_write(FileBatch *batch, const char *path, const Nrrd *layout, NrrdSource source,
                bool gzip, char hash[HASH_TEXT_SIZE], Error *error) {
    z_stream stream = {0};
    if (gzip && deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                             Z_DEFAULT_STRATEGY) != Z_OK) {
        return FAIL_RUNNING(error, "%s: out of memory", path);
    }
    FileOutput *output = file_batch_open(batch, path, error);
    if (output) {
        const bool can_return = file_output_seek(output, 0);
        row_hash_end(&(RowHash){0}, hash);
        if (!can_return) {
            samples_write(NULL, NULL, layout, source, hash);
        }
        header_write(output, layout, gzip, hash);
        samples_write(output, gzip ? &stream : NULL, layout, source, hash);
        if (can_return && file_output_seek(output, 0)) {
            header_write(output, layout, gzip, hash);
        }
    }
    deflateEnd(&stream);
    return output && file_output_close(output, error);
}
