/* Walks two tables side by side, and keeps a tally for each column. */
#include "io/table_compare.h"

#include "base/decimal.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "math/precise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const size_t TABLE_MOST_BYTES = (size_t)1 << 32;

typedef struct {
    const char *path;
    CsvCursor cursor;
    CsvRow row; /* empty at the end */
    int line;   /* of that row */
} TableSide;

bool table_is_named_by(const char *path) {
    return strcasecmp(path_extension(path), ".csv") == 0;
}

/* Blank lines are passed over. */
static bool side_advance(TableSide *side, Error *error) {
    side->row.filled = 0;
    while (*side->cursor.at && !side->row.filled) {
        side->line = side->cursor.line;
        if (!csv_row_read(&side->cursor, &side->row, error) ||
            !(side->row.count < CSV_MOST_COLUMNS ||
              FAIL_INPUT(error, "a table may have %d columns", CSV_MOST_COLUMNS - 1))) {
            error_locate(error, "%s:%d", file_input_name(side->path), side->line);
            return false;
        }
    }
    return true;
}

static bool cell_number(Spelling cell, double *value) {
    cell = spelling_trimmed(cell);
    return cell.at < cell.end && decimal_read(cell.at, cell.end, value) == cell.end &&
           isfinite(*value);
}

static bool cells_spelt_alike(Spelling a, Spelling b) {
    return a.end - a.at == b.end - b.at && memcmp(a.at, b.at, (size_t)(a.end - a.at)) == 0;
}

/* A first row that begins with a number is no header, and a long name is no use in a message. */
static void columns_name(TableDifference *difference, const CsvRow *first) {
    double number;
    const bool is_header = first->filled && !cell_number(first->cells[0], &number);
    for (int i = 0; i < CSV_MOST_COLUMNS; i++) {
        char *name = difference->columns[i].name;
        const int length =
            is_header && i < first->filled ? (int)(first->cells[i].end - first->cells[i].at) : 0;
        if (length > 0 && length < COLUMN_NAME_SIZE) {
            memcpy(name, first->cells[i].at, (size_t)length);
        } else {
            snprintf(name, COLUMN_NAME_SIZE, "%d", i + 1);
        }
    }
}

static void numbers_tally(ColumnDifference *column, double a, double b, int line) {
    const double distance = fabs(a - b);
    column->size = maxd(column->size, maxd(fabs(a), fabs(b)));
    column->sum_of_squares += distance * distance;
    if (distance > column->max_abs) {
        column->max_abs = distance;
        column->a = a;
        column->b = b;
        column->line = line;
    }
}

static void rows_tally(TableDifference *difference, const TableSide sides[2]) {
    const CsvRow *a = &sides[0].row;
    const CsvRow *b = &sides[1].row;
    if (!a->filled || !b->filled) {
        snprintf(difference->mismatch, TABLE_MISMATCH_SIZE, "the %s has more rows, from line %d",
                 a->filled ? "first" : "second", sides[!a->filled].line);
    } else if (a->filled != b->filled) {
        snprintf(difference->mismatch, TABLE_MISMATCH_SIZE, "line %d has %d columns, against %d",
                 sides[0].line, a->filled, b->filled);
    }
    difference->column_count = maxi(difference->column_count, a->filled);
    for (int i = 0; i < a->filled && !*difference->mismatch; i++) {
        double first;
        double second;
        if (cell_number(a->cells[i], &first) && cell_number(b->cells[i], &second)) {
            numbers_tally(&difference->columns[i], first, second, sides[0].line);
            difference->total.cells++;
            difference->total.differing_cells += first != second;
        } else if (!cells_spelt_alike(a->cells[i], b->cells[i])) {
            snprintf(difference->mismatch, TABLE_MISMATCH_SIZE,
                     "line %d has other text in column %d", sides[0].line, i + 1);
        }
    }
}

static bool are_parts_of_a_vector(const char *a, const char *b) {
    const size_t stem = strlen(a) - 1;
    return strlen(b) == stem + 1 && strncmp(a, b, stem) == 0 && strchr("wxyz", a[stem]) &&
           strchr("wxyz", b[stem]);
}

static void columns_sum(TableDifference *difference) {
    Difference *total = &difference->total;
    ColumnDifference *end = difference->columns + difference->column_count;
    double squares = 0;
    double squared_shares = 0;
    for (ColumnDifference *column = difference->columns; column < end; column++) {
        for (const ColumnDifference *other = difference->columns; other < end; other++) {
            if (are_parts_of_a_vector(column->name, other->name)) {
                column->size = maxd(column->size, other->size);
            }
        }
        if (column->max_abs > 0) {
            total->max_abs = maxd(total->max_abs, column->max_abs);
            total->max_share = maxd(total->max_share, column->max_abs / column->size);
            squares += column->sum_of_squares;
            squared_shares += column->sum_of_squares / column->size / column->size;
        }
    }
    total->same_shape = true;
    total->rms = sqrt(squares / maxd((double)total->cells, 1));
    total->rms_share = sqrt(squared_shares / maxd((double)total->cells, 1));
}

bool tables_compare(const char *const paths[2], const char *const texts[2],
                    TableDifference *difference, Error *error) {
    memset(difference, 0, sizeof *difference);
    TableSide sides[2] = {{.path = paths[0], .cursor = {texts[0], 1, ','}},
                          {.path = paths[1], .cursor = {texts[1], 1, ','}}};
    for (bool is_first = true; !*difference->mismatch; is_first = false) {
        if (!side_advance(&sides[0], error) || !side_advance(&sides[1], error)) {
            return false;
        }
        if (is_first) {
            columns_name(difference, &sides[0].row);
        }
        if (!sides[0].row.filled && !sides[1].row.filled) {
            columns_sum(difference);
            return true;
        }
        rows_tally(difference, sides);
    }
    difference->total = (Difference){.same_shape = false};
    return true;
}

static bool table_text_read(const char *path, char **text, Error *error) {
    Bytes bytes;
    if (!file_read(path, TABLE_MOST_BYTES, &bytes, error)) {
        return false;
    }
    size_t length;
    *text = text_decode(bytes.data, bytes.size, &length);
    free(bytes.data);
    return strlen(*text) == length ||
           FAIL_INPUT(error, "%s: is no CSV table, since it is not text", file_input_name(path));
}

bool table_files_compare(const char *const paths[2], TableDifference *difference, Error *error) {
    char *texts[2] = {NULL, NULL};
    const bool compared =
        table_text_read(paths[0], &texts[0], error) &&
        table_text_read(paths[1], &texts[1], error) &&
        tables_compare(paths, (const char *[]){texts[0], texts[1]}, difference, error);
    free(texts[0]);
    free(texts[1]);
    return compared;
}
