/* How far two CSV tables differ, cell by cell. Numbers are compared as numbers, and all else must
 * be the same text. */
#pragma once
#include "io/compare.h"
#include "io/csv.h"

enum { COLUMN_NAME_SIZE = 32, TABLE_MISMATCH_SIZE = 128 };

typedef struct {
    char name[COLUMN_NAME_SIZE]; /* from the header, or its number from 1 */
    /* The largest magnitude in either table. The parts of a vector, such as vx, vy and vz, share
     * one, since a part that ought to be zero has none of its own. */
    double size;
    double max_abs, sum_of_squares;
    double a, b; /* where they differ most, */
    int line;    /* and that line of the first table */
} ColumnDifference;

typedef struct {
    Difference total;                   /* its shares are of each column's own size */
    char mismatch[TABLE_MISMATCH_SIZE]; /* why, if they have not the same shape */
    int column_count;
    ColumnDifference columns[CSV_MOST_COLUMNS];
} TableDifference;

bool table_is_named_by(const char *path);

/* `paths` name the two `texts` in errors. */
bool tables_compare(const char *const paths[2], const char *const texts[2],
                    TableDifference *difference, Error *error);

bool table_files_compare(const char *const paths[2], TableDifference *difference, Error *error);
