/* What people and spreadsheets put into a table of numbers, for its readers to share. */
#pragma once
#include "io/csv.h"

/* Those that may stand beside decimal commas come before the comma. */
#define CSV_DELIMITERS ";\t|, "

/* Moves past comments, rows of nothing, and the line in which Excel is told the delimiter. */
void csv_asides_skip(CsvCursor *cursor);

/* Takes a true minus sign, and Fortran's D for an exponent. */
bool csv_number_read(Spelling text, double *value);

/* How many bytes of a cell a message should show. */
int spelling_shown(Spelling cell);

/* What the numbers so far say of their decimal mark. */
typedef struct {
    bool has_point, has_comma;
    bool comma_is_sure; /* some comma cannot be one between thousands */
    int comma_line;
} CsvMarks;

/* Fails once the table has used both marks. The caller says where. */
bool csv_marks_add(CsvMarks *marks, Spelling number, int line, Error *error);

/* After the last row: fails if its commas could all stand between thousands. */
bool csv_marks_check(const CsvMarks *marks, const char *name, char delimiter, Error *error);
