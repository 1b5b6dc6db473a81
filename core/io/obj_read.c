/* One pass over the lines. Statements that add nothing to the surface are passed over, and so is
 * any other text, such as a PDS label. A plate table has no keywords: it states how many vertices
 * and faces there are, and then lists them, each perhaps after its own number. */
#include "io/obj_read.h"

#include "base/list.h"
#include "base/path.h"
#include "draw/color.h"
#include "mesh/polygon.h"

#include <string.h>
#include <strings.h>

enum { SNIFFED_BYTES = 1 << 16 };

typedef struct {
    uint32_t first, count; /* of its triangles */
} Polygon;

typedef struct {
    Wavefront text;
    ObjAttire *attire; /* or NULL */
    List positions, colors, triangles, polygons;
    /* Corners keep the file's numbers until all is read. */
    int64_t greatest;
    size_t greatest_line, zero_line, relative_line;
    bool has_patches;
} ObjReading;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* x y z, and then perhaps a weight, which is for curves, or red, green and blue. */
static bool vertex_read(ObjReading *reading, bool may_be_numbered) {
    double numbers[WAVEFRONT_MOST_NUMBERS];
    int count;
    if (!wavefront_numbers(&reading->text, numbers, &count)) {
        return false;
    }
    if (count < 3) {
        return FAIL_INPUT(reading->text.error,
                          "a vertex needs x, y and z, and this has %d number%s", count,
                          count == 1 ? "" : "s");
    }
    LIST_ADD(&reading->positions, Vec3) =
        wavefront_vector(numbers + (may_be_numbered && count > 3));
    if (count >= 6) {
        LIST_ADD(&reading->colors, Vec3) = wavefront_vector(numbers + 3);
    }
    return true;
}

static bool index_read(ObjReading *reading, int64_t *index) {
    const bool is_negative = *reading->text.at == '-';
    reading->text.at += is_negative || *reading->text.at == '+';
    const char *digits = reading->text.at;
    int64_t value = 0;
    for (; is_digit(*reading->text.at) && value <= INT32_MAX; reading->text.at++) {
        value = 10 * value + (*reading->text.at - '0');
    }
    *index = is_negative ? -value : value;
    return reading->text.at > digits && value <= INT32_MAX;
}

/* V, V/T, V//N or V/T/N. A negative V counts back from the last vertex so far. */
static bool corner_read(ObjReading *reading, uint32_t *corner, ObjTrim *trim) {
    const char *word = reading->text.at;
    int64_t index;
    const bool has_index = index_read(reading, &index);
    int64_t others[2] = {0, 0};
    for (int part = 0; part < 2 && *reading->text.at == '/'; part++) {
        reading->text.at++;
        index_read(reading, &others[part]);
    }
    if (reading->attire) {
        *trim = obj_attire_trim(reading->attire, others[0], others[1]);
    }
    reading->text.at += *reading->text.at == ',';
    if (!has_index || !wavefront_word_is_over(&reading->text)) {
        return wavefront_refuse(&reading->text, word,
                                "corner of a face; write a vertex's number, as in 7 or 7/2/5");
    }
    const int64_t count = (int64_t)reading->positions.count;
    if (index < -count) {
        return FAIL_INPUT(reading->text.error,
                          "a face names vertex %ld, but only %ld come before it", (long)index,
                          (long)count);
    }
    if (index > reading->greatest) {
        reading->greatest = index;
        reading->greatest_line = reading->text.line;
    }
    size_t *first_line = index == 0 ? &reading->zero_line : &reading->relative_line;
    *first_line = index > 0 || *first_line ? *first_line : reading->text.line;
    *corner = (uint32_t)(index < 0 ? count + 1 + index : index);
    return true;
}

static bool face_read(ObjReading *reading) {
    const uint32_t first = (uint32_t)reading->triangles.count;
    Triangle triangle = {0};
    ObjTrim trims[3];
    uint32_t count = 0;
    for (; wavefront_find_word(&reading->text); count++) {
        const uint32_t k = count < 2 ? count : 2;
        if (!corner_read(reading, &triangle.corners[k], &trims[k])) {
            return false;
        }
        if (count >= 2) {
            LIST_ADD(&reading->triangles, Triangle) = triangle;
            triangle.corners[1] = triangle.corners[2];
        }
        if (count >= 2 && reading->attire) {
            obj_attire_add_face(reading->attire, trims);
            trims[1] = trims[2];
        }
    }
    if (count > 3) {
        LIST_ADD(&reading->polygons, Polygon) = (Polygon){first, count - 2};
    }
    if (reading->triangles.count > OBJ_MOST_TRIANGLES) {
        return FAIL_INPUT(reading->text.error,
                          "passes the limit of %d triangles; simplify the model",
                          OBJ_MOST_TRIANGLES);
    }
    return count >= 3 || FAIL_INPUT(reading->text.error,
                                    "a face needs three corners or more, and this has %u", count);
}

/* 'v' or 'f', which it moves past, or else 0. One that a number follows at once still counts, since
 * to pass over a vertex would renumber all the rest. */
static int keyword_take(ObjReading *reading) {
    const int letter = wavefront_find_word(&reading->text) ? *reading->text.at | ' ' : 0;
    if (letter != 'v' && letter != 'f') {
        return 0;
    }
    reading->text.at++;
    return wavefront_word_is_over(&reading->text) || is_digit(*reading->text.at) ||
                   strchr("+-,;", *reading->text.at)
               ? letter
               : 0;
}

static bool statements_read(ObjReading *reading) {
    for (; reading->text.at < reading->text.end; wavefront_next_line(&reading->text)) {
        if (reading->attire && !obj_attire_read(reading->attire, &reading->text)) {
            return false;
        }
        const int keyword = keyword_take(reading);
        if (keyword == 'v' ? !vertex_read(reading, false) : keyword == 'f' && !face_read(reading)) {
            return false;
        }
        reading->has_patches |= !keyword && strncmp(reading->text.at, "surf ", 5) == 0;
    }
    return true;
}

/* Moves to the next line that is not empty, and counts its numbers. -1 if it has anything else. */
static int row_peek(ObjReading *reading, double numbers[WAVEFRONT_MOST_NUMBERS]) {
    while (reading->text.at < reading->text.end && !wavefront_find_word(&reading->text)) {
        wavefront_next_line(&reading->text);
    }
    Wavefront ahead = reading->text;
    int count;
    return wavefront_numbers(&ahead, numbers, &count) ? count : -1;
}

static bool is_count(double number) {
    return number >= 4 && number <= OBJ_MOST_TRIANGLES && number == floor(number);
}

/* The counts, and then rows of x y z or, from 0 or 1, of n x y z. */
static bool is_table(ObjReading reading) {
    double numbers[WAVEFRONT_MOST_NUMBERS];
    const int counts = row_peek(&reading, numbers);
    bool fits =
        (counts == 1 || counts == 2) && is_count(numbers[0]) && is_count(numbers[counts - 1]);
    for (int row = 0; row < 4 && fits; row++) {
        wavefront_next_line(&reading.text);
        const int count = row_peek(&reading, numbers);
        fits = count == 3 || (count == 4 && (numbers[0] == row || numbers[0] == row + 1));
    }
    return fits;
}

/* The count of faces stands beside that of vertices, or else before the faces. */
static bool table_read(ObjReading *reading) {
    double numbers[WAVEFRONT_MOST_NUMBERS] = {0};
    const int counts = row_peek(reading, numbers);
    const size_t vertices = (size_t)numbers[0];
    size_t faces = counts == 2 ? (size_t)numbers[1] : 0;
    for (wavefront_next_line(&reading->text);
         reading->positions.count < vertices || reading->triangles.count < faces || !faces;
         wavefront_next_line(&reading->text)) {
        const int count = row_peek(reading, numbers);
        const bool is_vertex = reading->positions.count < vertices;
        if (count == 1 && !is_vertex && !faces && is_count(numbers[0])) {
            faces = (size_t)numbers[0];
            continue;
        }
        if (count < 0) {
            return false;
        }
        if (count < 3 || count > 4 || (!is_vertex && !faces)) {
            return FAIL_INPUT(
                reading->text.error,
                "%s after %zu of its %zu %s; a row is three numbers, or four with its own",
                count ? "the plate table breaks off" : "the plate table ends",
                is_vertex ? reading->positions.count : reading->triangles.count,
                is_vertex ? vertices : faces, is_vertex ? "vertices" : "faces");
        }
        if (count == 4 && !is_vertex) {
            wavefront_number(&reading->text, numbers);
        }
        if (is_vertex ? !vertex_read(reading, true) : !face_read(reading)) {
            return false;
        }
    }
    return true;
}

/* Some archives count from 0, which shows when one face names 0 and none names the last number. */
static bool corners_settle(ObjReading *reading, const char *name) {
    const int64_t count = (int64_t)reading->positions.count;
    if (reading->greatest > count) {
        reading->text.line = reading->greatest_line;
        return FAIL_INPUT(reading->text.error, "a face names vertex %ld, but there are only %ld",
                          (long)reading->greatest, (long)count);
    }
    if (reading->zero_line && (reading->greatest != count - 1 || reading->relative_line)) {
        reading->text.line = reading->zero_line;
        return FAIL_INPUT(reading->text.error, "a face names vertex 0, but they count from 1");
    }
    if (reading->zero_line) {
        notice("%s: its faces count the vertices from 0, and are read so", name);
    }
    uint32_t *corners = reading->triangles.items;
    for (size_t i = 0; i < 3 * reading->triangles.count && !reading->zero_line; i++) {
        corners[i]--;
    }
    return true;
}

/* They are sRGB, from 0 to 1 or to 255. */
static void colors_settle(Mesh *mesh) {
    float *values = &mesh->colors->x;
    float full = 1;
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        full = values[i] >= 2 ? 255 : full;
    }
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        values[i] = linear_of_srgb(values[i] / full);
    }
}

static bool text_read(ObjReading *reading, const char *name, Mesh *mesh) {
    const bool is_read = (is_table(*reading) ? table_read(reading) : statements_read(reading)) &&
                         corners_settle(reading, name);
    *mesh = (Mesh){.vertex_count = reading->positions.count,
                   .triangle_count = reading->triangles.count,
                   .positions = reading->positions.items,
                   .triangles = reading->triangles.items};
    if (!is_read) {
        error_locate(reading->text.error, "%s:%zu", name, reading->text.line);
        return false;
    }
    if (mesh->triangle_count == 0) {
        return FAIL_INPUT(
            reading->text.error, "%s: %s", name,
            reading->has_patches ? "has curved patches and no faces; export it as polygons"
            : mesh->vertex_count ? "has vertices but no faces, and points enclose no volume"
                                 : "has no vertices and no faces; an OBJ is text with lines such "
                                   "as \"v 0 0 1\" and \"f 1 2 3\"");
    }
    const Polygon *polygons = reading->polygons.items;
    for (size_t i = 0; i < reading->polygons.count; i++) {
        if (reading->attire) {
            obj_attire_untangle(reading->attire, mesh, polygons[i].first, polygons[i].count);
        } else {
            polygon_untangle(mesh->positions, mesh->triangles + polygons[i].first,
                             polygons[i].count);
        }
    }
    if (reading->colors.items && reading->colors.count == mesh->vertex_count) {
        mesh->colors = reading->colors.items;
        reading->colors.items = NULL;
        colors_settle(mesh);
    }
    return true;
}

bool obj_decode_attired(const char *path, const Bytes *bytes, Mesh *mesh, ObjAttire *attire,
                        Error *error) {
    size_t size = bytes->size;
    char *decoded =
        wavefront_is_plain(bytes->data, size) ? NULL : wavefront_decode(bytes->data, size, &size);
    const char *text = decoded ? decoded : (const char *)bytes->data;
    ObjReading reading = {.text = {.at = text, .end = text + size, .line = 1, .error = error},
                          .attire = attire};
    const bool is_read = text_read(&reading, file_input_name(path), mesh);
    free(reading.colors.items);
    free(reading.polygons.items);
    free(decoded);
    return is_read;
}

bool obj_decode(const char *path, const Bytes *bytes, Mesh *mesh, Error *error) {
    return obj_decode_attired(path, bytes, mesh, NULL, error);
}

bool obj_recognises(const char *path, const Bytes *bytes) {
    const bool is_named = strcasecmp(path_extension(path), ".obj") == 0;
    if (is_named || !bytes) {
        return is_named;
    }
    size_t size = bytes->size < SNIFFED_BYTES ? bytes->size : SNIFFED_BYTES;
    char *text = wavefront_decode(bytes->data, size, &size);
    Error unused;
    ObjReading reading = {.text = {.at = text, .end = text + size, .error = &unused}};
    const bool is_text = !memchr(text, 0, size);
    bool is_model = is_text && is_table(reading);
    for (; is_text && !is_model && reading.text.at < reading.text.end;
         wavefront_next_line(&reading.text)) {
        double numbers[WAVEFRONT_MOST_NUMBERS];
        int count;
        is_model = keyword_take(&reading) == 'v' &&
                   wavefront_numbers(&reading.text, numbers, &count) && count >= 3;
    }
    free(text);
    return is_model;
}
