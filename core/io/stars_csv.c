/* Reads stars from delimited text, finding each column by its name in the header. */
#include "io/stars_entry.h"

#include <string.h>

typedef struct {
    int columns[STAR_FIELDS]; /* -1 where there is none */
    int count, found;         /* of all columns, and of the needed ones */
    bool repeats;             /* some field has two columns */
} Header;

static Header header_of(const CsvRow *row) {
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
static Header header_find(const char *text, CsvCursor *after) {
    Header best = header_of(&(CsvRow){.count = 0});
    CsvRow row;
    Error ignored;
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        CsvCursor cursor = {text, 1, *delimiter};
        while (cursor.line <= CSV_MOST_TITLE_LINES && csv_row_read(&cursor, &row, &ignored)) {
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
static bool is_header_again(const Header *header, const CsvRow *row) {
    const int column = header->columns[STAR_RA];
    return column < row->count && spelling_is(row->cells[column], star_field_name(STAR_RA));
}

static bool row_add(const Header *header, const CsvRow *row, StarTally *tally, Error *error) {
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
    CsvCursor cursor = {text, 1, ','};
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
    CsvRow row;
    while (*cursor.at) {
        const int line = cursor.line;
        if (!csv_row_read(&cursor, &row, error) || !row_add(&header, &row, tally, error)) {
            error_locate(error, "%s:%d", name, line);
            return false;
        }
    }
    return true;
}
