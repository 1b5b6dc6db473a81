/* The rows of a table of bodies, as numbers and names. */
#pragma once
#include "orbit/bodies/columns.h"

typedef struct {
    int line;
    Spelling name, around;       /* as they stand in the text; empty if there is none */
    double values[COLUMN_KINDS]; /* in the system's units; NaN where there is none */
} BodyRow;

/* It begins as zeros, but for its columns and its cursor. */
typedef struct {
    const BodyColumns *columns;
    CsvCursor cursor;
    CsvMarks marks;
    Spelling last_name;
} BodyRows;

/* A ship's parts and a rope's knots are passed over. After the last row, the line is 0. The caller
 * says that an error lies on the row's line. */
bool body_row_read(BodyRows *rows, BodyRow *row, Error *error);

/* Writes a name as it was meant, undoing what csv_write_text does, into as many bytes as it has and
 * one more. Returns the next of them. */
char *body_name_take(Spelling name, char *text);
