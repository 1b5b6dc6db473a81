/* Finds a table's delimiter and columns from its header, or else from its first row. */
#include "io/points.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "base/file.h"
#include "io/csv.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { AXES = 3, FIRST_ROOM = 1024, MOST_SHOWN = 40, MOST_NUMBER_BYTES = 400 };

/* Those that may stand beside decimal commas come before the comma. */
static const char DELIMITERS[] = ";\t|, ";

typedef struct {
    CsvCursor rows; /* at the first of them */
    int columns[AXES];
    int count; /* of all columns */
    int found; /* of the axes */
    bool repeats;
} Table;

/* What the numbers so far say of their decimal mark. */
typedef struct {
    bool has_point, has_comma;
    bool comma_is_sure; /* some comma cannot be one between thousands */
    int comma_line;
} Marks;

/* "x", "X (m)", "x_m" or "x[m]", and after a # as NumPy writes it. AXES for any other. */
static int axis_named(Spelling name) {
    char letters[4] = "";
    size_t count = 0;
    name = spelling_trimmed(name);
    for (const char *at = name.at; at < name.end && count + 1 < sizeof letters; at++) {
        if (!strchr(" _()[]#/'", *at)) {
            letters[count++] = (char)tolower((unsigned char)*at);
        }
    }
    const bool is_axis =
        letters[0] >= 'x' && letters[0] <= 'z' && (!letters[1] || strcmp(letters + 1, "m") == 0);
    return is_axis ? letters[0] - 'x' : AXES;
}

static bool is_unit(Spelling cell) {
    return spelling_is(cell, "(m)") || spelling_is(cell, "[m]");
}

static Table table_named(const CsvRow *row, CsvCursor rows) {
    Table table = {.rows = rows, .columns = {-1, -1, -1}};
    for (int i = 0; i < row->filled; i++) {
        const int axis = axis_named(row->cells[i]);
        if (axis < AXES) {
            table.repeats |= table.columns[axis] >= 0;
            table.found += table.columns[axis] < 0;
            table.columns[axis] = table.count;
        }
        table.count +=
            rows.delimiter != ' ' || !(spelling_is(row->cells[i], "#") || is_unit(row->cells[i]));
    }
    return table;
}

/* Takes a true minus sign, and Fortran's D for an exponent. */
static bool number_read(Spelling text, double *value) {
    char plain[MOST_NUMBER_BYTES];
    char *end = plain;
    for (text = spelling_trimmed(text); text.at < text.end && end < plain + sizeof plain;) {
        const size_t minus = spelling_prefix(text, (const char *[]){"\u2212", NULL});
        *end++ = (char)(minus ? '-' : *text.at == 'D' || *text.at == 'd' ? 'e' : *text.at);
        text.at += minus ? minus : 1;
    }
    return end > plain && text.at == text.end && decimal_read(plain, end, value) == end;
}

static bool is_point(const CsvRow *row) {
    double unused;
    return row->filled >= AXES && number_read(row->cells[0], &unused) &&
           number_read(row->cells[1], &unused) && number_read(row->cells[2], &unused);
}

/* #N/A, #VALUE! and their like are a spreadsheet's failed cells, and no comments. */
static bool is_comment(const char *text) {
    const size_t length = *text == '#' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") : 0;
    return *text == '#' && strncmp(text, "#N/A", 4) != 0 && strncmp(text, "#NV", 3) != 0 &&
           !(length > 0 && (text[length + 1] == '!' || text[length + 1] == '?'));
}

/* Moves past comments, rows of nothing, and the line in which Excel is told the delimiter. */
static void asides_skip(CsvCursor *cursor) {
    for (;; cursor->line++) {
        const char *first = cursor->at + strspn(cursor->at, " \t,;");
        const char *end = first + strcspn(first, "\r\n");
        if (!*cursor->at || (first < end && !is_comment(first) && strncmp(first, "sep=", 4) != 0)) {
            return;
        }
        cursor->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    }
}

/* The row above the numbers that names most of the axes. Words in a title or a comment may look
 * like that, so it must have as many columns as what follows, if spaces part them. */
static Table header_find(const char *text) {
    Table best = {.rows = {text, 1, ','}, .columns = {-1, -1, -1}};
    CsvCursor start = best.rows;
    asides_skip(&start);
    CsvRow row;
    Error ignored;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        CsvCursor cursor = {text, 1, *delimiter};
        while (*cursor.at && cursor.line < start.line + CSV_MOST_TITLE_LINES &&
               csv_row_read(&cursor, &row, &ignored) && !is_point(&row)) {
            const Table table = table_named(&row, cursor);
            const bool is_aside = *row.cells[0].at == '#';
            CsvCursor next = cursor;
            bool fits = !is_aside && *delimiter != ' ';
            if (!fits && table.found == AXES) {
                asides_skip(&next);
                double unused;
                fits = csv_row_read(&next, &row, &ignored) &&
                       (!is_aside || row.filled == table.count) && table.columns[0] < row.count &&
                       number_read(row.cells[table.columns[0]], &unused);
            }
            best = fits && table.found > best.found ? table : best;
        }
    }
    return best;
}

static bool first_row_find(const char *name, CsvCursor rows, Table *table) {
    CsvRow row;
    Error ignored;
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        rows.delimiter = *delimiter;
        CsvCursor cursor = rows;
        if (csv_row_read(&cursor, &row, &ignored) && is_point(&row)) {
            *table = (Table){.rows = rows, .columns = {0, 1, 2}, .count = row.filled};
            if (row.filled > AXES) {
                notice("%s: has %d columns and no header; the first three are taken as x, y and z",
                       name, row.filled);
            }
            return true;
        }
    }
    return false;
}

static bool table_find(const char *name, const char *text, Table *table, Error *error) {
    *table = header_find(text);
    if (table->found == AXES) {
        return !table->repeats || FAIL_INPUT(error, "%s:%d: two columns have one name; rename one",
                                             name, table->rows.line - 1);
    }
    CsvCursor start = {text, 1, ','};
    asides_skip(&start);
    if (!*start.at || first_row_find(name, start, table)) {
        return true;
    }
    const int lacking = table->columns[0] < 0 ? 0 : table->columns[1] < 0 ? 1 : 2;
    return table->found > 0
               ? FAIL_INPUT(error, "%s:%d: has no column %c; give x, y and z in metres", name,
                            table->rows.line - 1, 'x' + lacking)
               : FAIL_INPUT(error,
                            "%s:%d: is neither three numbers nor a header that names x, y and z, "
                            "in metres",
                            name, start.line);
}

static bool marks_add(Marks *marks, Spelling number, int line, Error *error) {
    const size_t length = (size_t)(number.end - number.at);
    const char *comma = memchr(number.at, ',', length);
    marks->has_point |= memchr(number.at, '.', length) != NULL;
    if (comma) {
        const char *digits = number.at + strcspn(number.at, "0123456789,");
        marks->comma_line = marks->has_comma ? marks->comma_line : line;
        marks->has_comma = true;
        marks->comma_is_sure |= *digits == '0' || comma - digits > 3 || number.end - comma != 4;
    }
    return !(marks->has_point && marks->has_comma) ||
           FAIL_INPUT(error, "the numbers have both points and commas; save them with one decimal "
                             "mark, and none between thousands");
}

static bool point_read(const Table *table, const CsvRow *row, int line, Marks *marks, Vec3d *at_m,
                       Error *error) {
    double parts[AXES];
    if (row->filled > table->count ||
        (table->rows.delimiter == ' ' && row->filled < table->count)) {
        return FAIL_INPUT(error, "has %d fields, but the table has %d columns", row->filled,
                          table->count);
    }
    for (int axis = 0; axis < AXES; axis++) {
        if (table->columns[axis] >= row->filled) {
            return FAIL_INPUT(error, "ends before its %c", 'x' + axis);
        }
        const Spelling cell = spelling_trimmed(row->cells[table->columns[axis]]);
        if (!number_read(cell, &parts[axis]) || fabs(parts[axis]) > POINTS_FARTHEST_M) {
            return FAIL_INPUT(
                error, "%c is \"%.*s\", but must be a number of metres within ±%g", 'x' + axis,
                mini(mini((int)(cell.end - cell.at), MOST_SHOWN), (int)strcspn(cell.at, "\r\n")),
                cell.at, POINTS_FARTHEST_M);
        }
        if (!marks_add(marks, cell, line, error)) {
            return false;
        }
    }
    *at_m = vec3d(parts[0], parts[1], parts[2]);
    return true;
}

static bool room_make(Points *points, int *room, Error *error) {
    if (points->count < *room) {
        return true;
    }
    *room = 2 * *room + FIRST_ROOM;
    Vec3d *grown = realloc(points->at_m, sizeof *grown * (size_t)*room);
    if (!grown) {
        return FAIL_RUNNING(error, "out of memory");
    }
    points->at_m = grown;
    return true;
}

/* A header may come again where files were joined. */
static bool is_passed_over(const Table *table, const CsvRow *row) {
    const Table again = table_named(row, table->rows);
    return row->filled == 0 || (again.found == AXES &&
                                memcmp(again.columns, table->columns, sizeof again.columns) == 0);
}

static bool rows_read(const char *name, const Table *table, Points *points, Error *error) {
    CsvCursor cursor = table->rows;
    CsvRow row;
    Marks marks = {0};
    int room = 0;
    for (asides_skip(&cursor); *cursor.at; asides_skip(&cursor)) {
        const int line = cursor.line;
        if (!csv_row_read(&cursor, &row, error) ||
            !(is_passed_over(table, &row) ||
              (room_make(points, &room, error) &&
               point_read(table, &row, line, &marks, &points->at_m[points->count++], error)))) {
            error_locate(error, "%s:%d", name, line);
            return false;
        }
    }
    if (marks.has_comma && !marks.comma_is_sure && cursor.delimiter != ';') {
        return FAIL_INPUT(error,
                          "%s:%d: a comma before three digits may mark decimals or thousands; "
                          "save the numbers with decimal points",
                          name, marks.comma_line);
    }
    return points->count > 0 || FAIL_INPUT(error, "%s: has no rows of x, y and z", name);
}

bool points_decode(const char *name, const void *bytes, size_t size, Points *points, Error *error) {
    *points = (Points){0};
    size_t length;
    char *text = text_decode(bytes, size, &length);
    Table table;
    const bool read = (strlen(text) == length ||
                       FAIL_INPUT(error, "%s: is not text; save the table as CSV", name)) &&
                      table_find(name, text, &table, error) &&
                      rows_read(name, &table, points, error);
    free(text);
    if (!read) {
        free(points->at_m);
        *points = (Points){0};
    }
    return read;
}

bool points_read(const char *path, Points *points, Error *error) {
    *points = (Points){0};
    Bytes bytes;
    const bool read = file_read(path, POINTS_MOST_BYTES, &bytes, error) &&
                      points_decode(file_input_name(path), bytes.data, bytes.size, points, error);
    free(bytes.data);
    return read;
}
