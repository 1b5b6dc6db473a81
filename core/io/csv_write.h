/* Writes rows of CSV, with a digest of their text. */
#pragma once
#include "base/decimal.h"
#include "base/file.h"

#include <stdint.h>

enum { CSV_MOST_NUMBERS = 16 }; /* in a whole row */
enum { CSV_NUMBERS_SIZE = CSV_MOST_NUMBERS * (DECIMAL_TEXT_SIZE + 1) };

/* It begins as zeros but for its output, and with none it writes nothing. */
typedef struct {
    FileOutput *output;
    uint64_t digest;
    bool is_within_row;
} CsvWriter;

/* Quoted as RFC 4180 says, and with ' before what a spreadsheet would take for a formula. */
void csv_write_text(CsvWriter *writer, const char *text);

/* Whether it would be given that mark. */
bool csv_needs_apostrophe(const char *text);

/* With the fewest digits that read back as the same finite number. */
void csv_write_number(CsvWriter *writer, double value);

/* The same for several in two steps, of which any thread may take the first. Returns its end. */
char *csv_print_numbers(char text[CSV_NUMBERS_SIZE], const double *values, int count);
void csv_write_printed(CsvWriter *writer, const char *text);

void csv_end_row(CsvWriter *writer);

/* Each writes a whole row at once, for long tables. The header has its commas and its line end. */
void csv_write_header(CsvWriter *writer, const char *header);
void csv_write_numbers(CsvWriter *writer, const double *values, int count);
void csv_write_floats(CsvWriter *writer, const float *values, int count);
