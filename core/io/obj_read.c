/* One pass over the lines. Statements that add nothing to the surface are passed over, and so is
 * any other text, such as a PDS label. A plate table has no keywords: it states how many vertices
 * and faces there are, and then lists them, each perhaps after its own number. */
#include "io/obj_read.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "base/list.h"
#include "base/path.h"
#include "draw/color.h"
#include "mesh/polygon.h"

#include <string.h>
#include <strings.h>

enum { SNIFFED_BYTES = 1 << 16, MOST_NUMBERS = 8, WORD_SIZE = 64 };

static const double FARTHEST = 1e30;

typedef struct {
    uint32_t first, count; /* of its triangles */
} Polygon;

typedef struct {
    const char *at, *end;
    size_t line;
    List positions, colors, triangles, polygons;
    /* Corners keep the file's numbers until all is read. */
    int64_t greatest;
    size_t greatest_line, zero_line, relative_line;
    bool has_patches;
    Error *error;
} Reading;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a' || c == '\0';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool line_is_over(const Reading *reading) {
    return reading->at == reading->end || *reading->at == '\n' || *reading->at == '\r' ||
           *reading->at == '#';
}

static bool word_is_over(const Reading *reading) {
    return line_is_over(reading) || is_blank(*reading->at) || *reading->at == '\\';
}

/* The text has a NUL after its end. */
static void line_skip(Reading *reading) {
    const char *at = reading->at;
    while (at < reading->end && *at != '\n' && *at != '\r') {
        at++;
    }
    at += at[0] == '\r' && at[1] == '\n';
    reading->at = at + (at < reading->end);
    reading->line++;
}

/* Moves to the statement's next word, if it has one. A backslash continues it on the next line. */
static bool word_find(Reading *reading) {
    for (;;) {
        while (reading->at < reading->end && is_blank(*reading->at)) {
            reading->at++;
        }
        if (*reading->at != '\\') {
            return !line_is_over(reading);
        }
        line_skip(reading);
    }
}

static int word_length(const char *word) {
    return mini((int)strcspn(word, " \t\r\n"), WORD_SIZE - 1);
}

static bool word_refuse(const Reading *reading, const char *word, const char *what) {
    return FAIL_INPUT(reading->error, "\"%.*s\" is no %s", word_length(word), word, what);
}

/* Fortran writes the exponent of a double after a D. */
static bool number_read(Reading *reading, double *value) {
    const char *word = reading->at;
    reading->at = decimal_read(word, reading->end, value);
    if (reading->at > word && (*reading->at | ' ') == 'd' &&
        reading->at - word < word_length(word)) {
        char copy[WORD_SIZE];
        const int length = word_length(word);
        memcpy(copy, word, (size_t)length);
        copy[reading->at - word] = 'e';
        reading->at = word + (decimal_read(copy, copy + length, value) - copy);
    }
    const bool has_digits = reading->at > word;
    reading->at += *reading->at == ',';
    return (has_digits && word_is_over(reading) && fabs(*value) < FARTHEST) ||
           word_refuse(reading, word, "coordinate; write a number, as in -1.5 or 2.5e3");
}

/* The rest of the statement. Any past MOST_NUMBERS are only checked. */
static bool numbers_read(Reading *reading, double numbers[MOST_NUMBERS], int *count) {
    for (*count = 0; word_find(reading); *count += *count < MOST_NUMBERS - 1) {
        if (!number_read(reading, &numbers[*count])) {
            return false;
        }
    }
    return true;
}

static Vec3 vec3_of(const double *numbers) {
    return vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

/* x y z, and then perhaps a weight, which is for curves, or red, green and blue. */
static bool vertex_read(Reading *reading, bool may_be_numbered) {
    double numbers[MOST_NUMBERS];
    int count;
    if (!numbers_read(reading, numbers, &count)) {
        return false;
    }
    if (count < 3) {
        return FAIL_INPUT(reading->error, "a vertex needs x, y and z, and this has %d number%s",
                          count, count == 1 ? "" : "s");
    }
    LIST_ADD(&reading->positions, Vec3) = vec3_of(numbers + (may_be_numbered && count > 3));
    if (count >= 6) {
        LIST_ADD(&reading->colors, Vec3) = vec3_of(numbers + 3);
    }
    return true;
}

static bool index_read(Reading *reading, int64_t *index) {
    const bool is_negative = *reading->at == '-';
    reading->at += is_negative || *reading->at == '+';
    const char *digits = reading->at;
    int64_t value = 0;
    for (; is_digit(*reading->at) && value <= INT32_MAX; reading->at++) {
        value = 10 * value + (*reading->at - '0');
    }
    *index = is_negative ? -value : value;
    return reading->at > digits && value <= INT32_MAX;
}

/* V, V/T, V//N or V/T/N. A negative V counts back from the last vertex so far. */
static bool corner_read(Reading *reading, uint32_t *corner) {
    const char *word = reading->at;
    int64_t index;
    const bool has_index = index_read(reading, &index);
    for (int part = 0; part < 2 && *reading->at == '/'; part++) {
        int64_t unused;
        reading->at++;
        index_read(reading, &unused);
    }
    reading->at += *reading->at == ',';
    if (!has_index || !word_is_over(reading)) {
        return word_refuse(reading, word,
                           "corner of a face; write a vertex's number, as in 7 or 7/2/5");
    }
    const int64_t count = (int64_t)reading->positions.count;
    if (index < -count) {
        return FAIL_INPUT(reading->error, "a face names vertex %ld, but only %ld come before it",
                          (long)index, (long)count);
    }
    if (index > reading->greatest) {
        reading->greatest = index;
        reading->greatest_line = reading->line;
    }
    size_t *first_line = index == 0 ? &reading->zero_line : &reading->relative_line;
    *first_line = index > 0 || *first_line ? *first_line : reading->line;
    *corner = (uint32_t)(index < 0 ? count + 1 + index : index);
    return true;
}

static bool face_read(Reading *reading) {
    const uint32_t first = (uint32_t)reading->triangles.count;
    Triangle triangle;
    uint32_t count = 0;
    for (; word_find(reading); count++) {
        if (!corner_read(reading, &triangle.corners[count < 2 ? count : 2])) {
            return false;
        }
        if (count >= 2) {
            LIST_ADD(&reading->triangles, Triangle) = triangle;
            triangle.corners[1] = triangle.corners[2];
        }
    }
    if (count > 3) {
        LIST_ADD(&reading->polygons, Polygon) = (Polygon){first, count - 2};
    }
    if (reading->triangles.count > OBJ_MOST_TRIANGLES) {
        return FAIL_INPUT(reading->error, "passes the limit of %d triangles; simplify the model",
                          OBJ_MOST_TRIANGLES);
    }
    return count >= 3 ||
           FAIL_INPUT(reading->error, "a face needs three corners or more, and this has %u", count);
}

/* 'v' or 'f', which it moves past, or else 0. One that a number follows at once still counts, since
 * to pass over a vertex would renumber all the rest. */
static int keyword_take(Reading *reading) {
    const int letter = word_find(reading) ? *reading->at | ' ' : 0;
    if (letter != 'v' && letter != 'f') {
        return 0;
    }
    reading->at++;
    return word_is_over(reading) || is_digit(*reading->at) || strchr("+-,;", *reading->at) ? letter
                                                                                           : 0;
}

static bool statements_read(Reading *reading) {
    for (; reading->at < reading->end; line_skip(reading)) {
        const int keyword = keyword_take(reading);
        if (keyword == 'v' ? !vertex_read(reading, false) : keyword == 'f' && !face_read(reading)) {
            return false;
        }
        reading->has_patches |= !keyword && strncmp(reading->at, "surf ", 5) == 0;
    }
    return true;
}

/* Moves to the next line that is not empty, and counts its numbers. -1 if it has anything else. */
static int row_peek(Reading *reading, double numbers[MOST_NUMBERS]) {
    while (reading->at < reading->end && !word_find(reading)) {
        line_skip(reading);
    }
    Reading ahead = *reading;
    int count;
    return numbers_read(&ahead, numbers, &count) ? count : -1;
}

static bool is_count(double number) {
    return number >= 4 && number <= OBJ_MOST_TRIANGLES && number == floor(number);
}

/* The counts, and then rows of x y z or, from 0 or 1, of n x y z. */
static bool is_table(Reading reading) {
    double numbers[MOST_NUMBERS];
    const int counts = row_peek(&reading, numbers);
    bool fits =
        (counts == 1 || counts == 2) && is_count(numbers[0]) && is_count(numbers[counts - 1]);
    for (int row = 0; row < 4 && fits; row++) {
        line_skip(&reading);
        const int count = row_peek(&reading, numbers);
        fits = count == 3 || (count == 4 && (numbers[0] == row || numbers[0] == row + 1));
    }
    return fits;
}

/* The count of faces stands beside that of vertices, or else before the faces. */
static bool table_read(Reading *reading) {
    double numbers[MOST_NUMBERS] = {0};
    const int counts = row_peek(reading, numbers);
    const size_t vertices = (size_t)numbers[0];
    size_t faces = counts == 2 ? (size_t)numbers[1] : 0;
    for (line_skip(reading);
         reading->positions.count < vertices || reading->triangles.count < faces || !faces;
         line_skip(reading)) {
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
                reading->error,
                "%s after %zu of its %zu %s; a row is three numbers, or four with its own",
                count ? "the plate table breaks off" : "the plate table ends",
                is_vertex ? reading->positions.count : reading->triangles.count,
                is_vertex ? vertices : faces, is_vertex ? "vertices" : "faces");
        }
        if (count == 4 && !is_vertex) {
            number_read(reading, numbers);
        }
        if (is_vertex ? !vertex_read(reading, true) : !face_read(reading)) {
            return false;
        }
    }
    return true;
}

/* Some archives count from 0, which shows when one face names 0 and none names the last number. */
static bool corners_settle(Reading *reading, const char *name) {
    const int64_t count = (int64_t)reading->positions.count;
    if (reading->greatest > count) {
        reading->line = reading->greatest_line;
        return FAIL_INPUT(reading->error, "a face names vertex %ld, but there are only %ld",
                          (long)reading->greatest, (long)count);
    }
    if (reading->zero_line && (reading->greatest != count - 1 || reading->relative_line)) {
        reading->line = reading->zero_line;
        return FAIL_INPUT(reading->error, "a face names vertex 0, but they count from 1");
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

static bool text_read(Reading *reading, const char *name, Mesh *mesh) {
    const bool is_read = (is_table(*reading) ? table_read(reading) : statements_read(reading)) &&
                         corners_settle(reading, name);
    *mesh = (Mesh){.vertex_count = reading->positions.count,
                   .triangle_count = reading->triangles.count,
                   .positions = reading->positions.items,
                   .triangles = reading->triangles.items};
    if (!is_read) {
        error_locate(reading->error, "%s:%zu", name, reading->line);
        return false;
    }
    if (mesh->triangle_count == 0) {
        return FAIL_INPUT(
            reading->error, "%s: %s", name,
            reading->has_patches ? "has curved patches and no faces; export it as polygons"
            : mesh->vertex_count ? "has vertices but no faces, and points enclose no volume"
                                 : "has no vertices and no faces; an OBJ is text with lines such "
                                   "as \"v 0 0 1\" and \"f 1 2 3\"");
    }
    const Polygon *polygons = reading->polygons.items;
    for (size_t i = 0; i < reading->polygons.count; i++) {
        polygon_untangle(mesh->positions, mesh->triangles + polygons[i].first, polygons[i].count);
    }
    if (reading->colors.items && reading->colors.count == mesh->vertex_count) {
        mesh->colors = reading->colors.items;
        reading->colors.items = NULL;
        colors_settle(mesh);
    }
    return true;
}

bool obj_decode(const char *path, const Bytes *bytes, Mesh *mesh, Error *error) {
    size_t size = bytes->size;
    char *decoded =
        text_begins_plainly(bytes->data, size) ? NULL : text_decode(bytes->data, size, &size);
    const char *text = decoded ? decoded : (const char *)bytes->data;
    Reading reading = {.at = text, .end = text + size, .line = 1, .error = error};
    const bool is_read = text_read(&reading, file_input_name(path), mesh);
    free(reading.colors.items);
    free(reading.polygons.items);
    free(decoded);
    return is_read;
}

bool obj_recognises(const char *path, const Bytes *bytes) {
    const bool is_named = strcasecmp(path_extension(path), ".obj") == 0;
    if (is_named || !bytes) {
        return is_named;
    }
    size_t size = bytes->size < SNIFFED_BYTES ? bytes->size : SNIFFED_BYTES;
    char *text = text_decode(bytes->data, size, &size);
    Error unused;
    Reading reading = {.at = text, .end = text + size, .error = &unused};
    const bool is_text = !memchr(text, 0, size);
    bool is_model = is_text && is_table(reading);
    for (; is_text && !is_model && reading.at < reading.end; line_skip(&reading)) {
        double numbers[MOST_NUMBERS];
        int count;
        is_model =
            keyword_take(&reading) == 'v' && numbers_read(&reading, numbers, &count) && count >= 3;
    }
    free(text);
    return is_model;
}
