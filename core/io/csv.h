/* Rows of delimited text, for the readers of tables. */
#pragma once
#include "base/error.h"

#include <stddef.h>

enum { CSV_MOST_COLUMNS = 256, CSV_MOST_TITLE_LINES = 20 };

/* Text with no NUL to end it. */
typedef struct {
    const char *at, *end;
} Spelling;

Spelling spelling_trimmed(Spelling text);
bool spelling_is(Spelling text, const char *word);

/* The length of the first of these, up to a NULL, that it begins with; or 0. */
size_t spelling_prefix(Spelling text, const char *const *prefixes);

/* In UTF-8 that ends with a NUL. */
typedef struct {
    const char *at;
    int line;
    char delimiter; /* a space stands for any run of spaces and tabs */
} CsvCursor;

typedef struct {
    Spelling cells[CSV_MOST_COLUMNS];
    int count;
    int filled; /* up to the last that is not blank */
} CsvRow;

/* Moves to the next row. The caller says where an error lies. */
bool csv_row_read(CsvCursor *cursor, CsvRow *row, Error *error);
