/* Reads stars from delimited text, finding each column by its name in the header. */
#include "io/stars_entry.h"

#include <string.h>

enum { MOST_COLUMNS = 256, MOST_TITLE_LINES = 20 };

typedef struct {
    const char *at;
    int line;
    char delimiter;
} Cursor;

typedef struct {
    Spelling cells[MOST_COLUMNS];
    int count;
    int filled; /* up to the last that is not blank */
} Row;

typedef struct {
    int columns[STAR_FIELDS]; /* -1 where there is none */
    int count, found;         /* of all columns, and of the needed ones */
    bool repeats;             /* some field has two columns */
} Header;

/* From after the opening quote to the closing one, which is not doubled; or NULL. */
static const char *quote_end(Cursor *cursor, const char *at) {
    for (; *at && !(at[0] == '"' && at[1] != '"'); at += *at == '"' ? 2 : 1) {
        cursor->line += *at == '\n';
    }
    return *at ? at : NULL;
}

/* Moves to the next row. */
static bool row_read(Cursor *cursor, Row *row, Error *error) {
    const char *at = cursor->at;
    row->count = row->filled = 0;
    do {
        for (; *at == ' '; at++) {
        }
        Spelling cell = {at, NULL};
        if (*at == '"') {
            cell = (Spelling){at + 1, quote_end(cursor, at + 1)};
            if (!cell.end) {
                return FAIL_INPUT(error, "a quote is not closed; is the file cut off?");
            }
            at = cell.end;
        }
        for (; *at && *at != cursor->delimiter && *at != '\r' && *at != '\n'; at++) {
        }
        cell.end = cell.end ? cell.end : at;
        if (row->count < MOST_COLUMNS) {
            row->cells[row->count++] = cell;
            row->filled = cell.at < cell.end ? row->count : row->filled;
        }
    } while (*at == cursor->delimiter && at++);
    cursor->at = at + (at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0');
    cursor->line++;
    return true;
}

static Header header_of(const Row *row) {
    Header header = {.count = row->count};
    memset(header.columns, -1, sizeof header.columns);
    for (int column = 0; column < row->count; column++) {
        const StarField field = star_field_named(row->cells[column]);
        if (field < STAR_FIELDS && header.columns[field] >= 0) {
            header.repeats = true;
        } else if (field < STAR_FIELDS) {
            header.columns[field] = column;
            header.found += field < STAR_NEEDED;
        }
    }
    return header;
}

/* The row near the top that names most of the needed columns, with whichever delimiter. */
static Header header_find(const char *text, Cursor *after) {
    Header best = header_of(&(Row){.count = 0});
    Row row;
    Error ignored;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        Cursor cursor = {text, 1, *delimiter};
        while (cursor.line <= MOST_TITLE_LINES && row_read(&cursor, &row, &ignored)) {
            const Header header = header_of(&row);
            if (header.found > best.found) {
                best = header;
                *after = cursor;
            }
        }
    }
    return best;
}

/* HYG has been published in parts, which people join. */
static bool is_header_again(const Header *header, const Row *row) {
    const int column = header->columns[STAR_RA];
    return column < row->count && spelling_is(row->cells[column], star_field_name(STAR_RA));
}

static bool row_add(const Header *header, const Row *row, StarTally *tally, Error *error) {
    if (row->filled == 0 || *row->cells[0].at == '#' || is_header_again(header, row)) {
        return true;
    }
    if (row->filled > header->count) {
        return FAIL_INPUT(error, "has %d fields, but the header has %d; quote those with a comma",
                          row->filled, header->count);
    }
    StarEntry entry = {0};
    for (StarField field = 0; field < STAR_FIELDS; field++) {
        const int column = header->columns[field];
        if (column >= row->count && field < STAR_NEEDED) {
            return FAIL_INPUT(error, "ends before its %s; is the file cut off?",
                              star_field_name(field));
        }
        if (column >= 0 && column < row->count) {
            entry.fields[field] = row->cells[column];
        }
    }
    return star_entry_add(tally, &entry, error);
}

bool stars_read_csv(const char *name, const char *text, StarTally *tally, Error *error) {
    Cursor cursor = {text, 1, ','};
    const Header header = header_find(text, &cursor);
    for (StarField field = 0; field < STAR_NEEDED; field++) {
        if (header.columns[field] < 0) {
            return FAIL_INPUT(error,
                              "%s: has no column \"%s\"; a star catalogue is a CSV whose header "
                              "has ra, dec and mag, or a JSON list with RA, Dec and V",
                              name, star_field_name(field));
        }
    }
    if (header.repeats) {
        return FAIL_INPUT(error, "%s:%d: two columns give the same value of a star; rename one",
                          name, cursor.line - 1);
    }
    Row row;
    while (*cursor.at) {
        const int line = cursor.line;
        if (!row_read(&cursor, &row, error) || !row_add(&header, &row, tally, error)) {
            error_locate(error, "%s:%d", name, line);
            return false;
        }
    }
    return true;
}
