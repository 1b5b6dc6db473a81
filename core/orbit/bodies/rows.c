/* Reads and checks the cells of one row at a time. */
#include "orbit/bodies/rows.h"

#include "base/array.h"
#include "io/csv_write.h"
#include "orbit/bodies/orbiter.h"

#include <ctype.h>
#include <string.h>

static Spelling cell_of(const BodyColumns *columns, const CsvRow *cells, BodyColumn column) {
    const int place = columns->places[column];
    const bool is_there = place >= 0 && place < cells->count;
    const char *start = cells->cells[0].at;
    return is_there ? cells->cells[place] : (Spelling){start, start};
}

/* Spaces within quotes are part of it. */
static Spelling name_of(Spelling cell) {
    return *cell.end == '"' && cell.at[-1] == '"' ? cell : spelling_trimmed(cell);
}

static bool is_blank(Spelling cell) {
    static const char *const WORDS[] = {"", "-", "na", "n/a", "null", "none"};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (spelling_is(cell, WORDS[i])) {
            return true;
        }
    }
    return false;
}

/* As where files were joined. */
static bool is_header_again(const BodyColumns *columns, const CsvRow *cells) {
    for (BodyColumn column = COLUMN_TIME; column < COLUMN_KINDS; column++) {
        const Spelling title = columns->titles[column];
        const Spelling cell = spelling_trimmed(cell_of(columns, cells, column));
        if (title.at && (cell.end - cell.at != title.end - title.at ||
                         memcmp(cell.at, title.at, (size_t)(cell.end - cell.at)) != 0)) {
            return false;
        }
    }
    return true;
}

static bool value_read(BodyRows *rows, Spelling cell, BodyColumn column, BodyRow *row,
                       Error *error) {
    double *value = &row->values[column];
    *value = (double)NAN;
    if (is_blank(cell)) {
        return true;
    }
    const bool is_signed = column == COLUMN_TIME || (column >= COLUMN_X && column <= COLUMN_A) ||
                           column >= COLUMN_INCLINATION;
    const double least = is_signed ? -SYSTEM_LARGEST : 0;
    const bool is_number = csv_number_read(cell, value);
    *value *= rows->columns->factors[column];
    if (!is_number || !(*value >= least && *value <= SYSTEM_LARGEST)) {
        const Spelling title = rows->columns->titles[column];
        return FAIL_INPUT(error, "%.*s is \"%.*s\", but must be a number from %g to %g",
                          spelling_shown(title), title.at, spelling_shown(cell), cell.at, least,
                          SYSTEM_LARGEST);
    }
    return csv_marks_add(&rows->marks, cell, row->line, error);
}

static bool cells_take(BodyRows *rows, const CsvRow *cells, BodyRow *row, Error *error) {
    const BodyColumns *columns = rows->columns;
    if (cells->filled > columns->count ||
        (rows->cursor.delimiter == ' ' && cells->filled < columns->count)) {
        return FAIL_INPUT(error,
                          "has %d fields, but the header has %d; put quotes round any that holds "
                          "the delimiter",
                          cells->filled, columns->count);
    }
    row->name = name_of(cell_of(columns, cells, COLUMN_NAME));
    row->around = name_of(cell_of(columns, cells, COLUMN_AROUND));
    if (columns->places[COLUMN_TIME] < 0 &&
        (spelling_is(row->name, "total") || spelling_is(row->name, "sum"))) {
        return FAIL_INPUT(error, "a row of totals is no body; delete it, or rename it");
    }
    bool has_numbers = false;
    for (BodyColumn column = COLUMN_TIME; column < COLUMN_KINDS; column++) {
        if (!value_read(rows, spelling_trimmed(cell_of(columns, cells, column)), column, row,
                        error)) {
            return false;
        }
        has_numbers |= !isnan(row->values[column]);
    }
    return has_numbers ||
           FAIL_INPUT(error, "has no numbers; if it is no body, delete it or begin it with #");
}

/* As "ship/part" below its ship, or a massless "rope/3". */
static bool is_piece(const BodyRows *rows, const BodyRow *row) {
    const Spelling name = row->name;
    const ptrdiff_t stem = rows->last_name.end - rows->last_name.at;
    const char *digits = name.end;
    while (digits > name.at && isdigit((unsigned char)digits[-1])) {
        digits--;
    }
    return (stem > 0 && name.end - name.at > stem && name.at[stem] == '/' &&
            memcmp(name.at, rows->last_name.at, (size_t)stem) == 0) ||
           (digits > name.at && digits < name.end && digits[-1] == '/' &&
            row->values[COLUMN_MASS] == 0);
}

bool body_row_read(BodyRows *rows, BodyRow *row, Error *error) {
    CsvRow cells;
    for (csv_asides_skip(&rows->cursor); *rows->cursor.at; csv_asides_skip(&rows->cursor)) {
        row->line = rows->cursor.line;
        if (!csv_row_read(&rows->cursor, &cells, error)) {
            return false;
        }
        if (cells.filled == 0 || is_header_again(rows->columns, &cells)) {
            continue;
        }
        if (!cells_take(rows, &cells, row, error)) {
            return false;
        }
        if (!rows->columns->has_ships || !is_piece(rows, row)) {
            rows->last_name = row->name;
            return true;
        }
    }
    row->line = 0;
    return true;
}

char *body_name_take(Spelling name, char *text) {
    const bool is_quoted = *name.end == '"' && name.at[-1] == '"';
    char *end = text;
    for (; name.at < name.end; name.at += is_quoted && *name.at == '"' ? 2 : 1) {
        *end++ = *name.at;
    }
    *end = '\0';
    if (*text == '\'' && csv_needs_apostrophe(text + 1)) {
        memmove(text, text + 1, (size_t)(end - text));
    }
    return end + 1;
}
