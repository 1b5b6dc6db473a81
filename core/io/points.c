/* Finds a table's delimiter and columns from its header, or else from its first row. */
#include "io/points.h"

#include "base/encoding.h"
#include "base/file.h"
#include "io/csv_habits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { AXES = 3, FIRST_ROOM = 1024 };

typedef struct {
    CsvCursor rows; /* at the first of them */
    int columns[AXES];
    int count; /* of all columns */
    int found; /* of the axes */
    bool repeats;
} Table;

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

static bool is_point(const CsvRow *row) {
    double unused;
    return row->filled >= AXES && csv_number_read(row->cells[0], &unused) &&
           csv_number_read(row->cells[1], &unused) && csv_number_read(row->cells[2], &unused);
}

/* The row above the numbers that names most of the axes. Words in a title or a comment may look
 * like that, so it must have as many columns as what follows, if spaces part them. */
static Table header_find(const char *text) {
    Table best = {.rows = {text, 1, ','}, .columns = {-1, -1, -1}};
    CsvCursor start = best.rows;
    csv_asides_skip(&start);
    CsvRow row;
    Error ignored;
    for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++) {
        CsvCursor cursor = {text, 1, *delimiter};
        while (*cursor.at && cursor.line < start.line + CSV_MOST_TITLE_LINES &&
               csv_row_read(&cursor, &row, &ignored) && !is_point(&row)) {
            const Table table = table_named(&row, cursor);
            const bool is_aside = *row.cells[0].at == '#';
            CsvCursor next = cursor;
            bool fits = !is_aside && *delimiter != ' ';
            if (!fits && table.found == AXES) {
                csv_asides_skip(&next);
                double unused;
                fits = csv_row_read(&next, &row, &ignored) &&
                       (!is_aside || row.filled == table.count) && table.columns[0] < row.count &&
                       csv_number_read(row.cells[table.columns[0]], &unused);
            }
            best = fits && table.found > best.found ? table : best;
        }
    }
    return best;
}

static bool first_row_find(const char *name, CsvCursor rows, Table *table) {
    CsvRow row;
    Error ignored;
    for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++) {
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
    csv_asides_skip(&start);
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

static bool point_read(const Table *table, const CsvRow *row, int line, CsvMarks *marks,
                       Vec3d *at_m, Error *error) {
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
        if (!csv_number_read(cell, &parts[axis]) || fabs(parts[axis]) > POINTS_FARTHEST_M) {
            return FAIL_INPUT(error, "%c is \"%.*s\", but must be a number of metres within ±%g",
                              'x' + axis, spelling_shown(cell), cell.at, POINTS_FARTHEST_M);
        }
        if (!csv_marks_add(marks, cell, line, error)) {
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
    CsvMarks marks = {0};
    int room = 0;
    for (csv_asides_skip(&cursor); *cursor.at; csv_asides_skip(&cursor)) {
        const int line = cursor.line;
        if (!csv_row_read(&cursor, &row, error) ||
            !(is_passed_over(table, &row) ||
              (room_make(points, &room, error) &&
               point_read(table, &row, line, &marks, &points->at_m[points->count++], error)))) {
            error_locate(error, "%s:%d", name, line);
            return false;
        }
    }
    return csv_marks_check(&marks, name, cursor.delimiter, error) &&
           (points->count > 0 || FAIL_INPUT(error, "%s: has no rows of x, y and z", name));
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
