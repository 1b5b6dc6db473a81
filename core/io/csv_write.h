/* Writes rows of CSV, with a digest of their text. */
#pragma once
#include "base/file.h"

#include <stdint.h>

/* It begins as zeros but for its output. */
typedef struct {
    FileOutput *output;
    uint64_t digest;
    bool is_within_row;
} CsvWriter;

/* Quoted as RFC 4180 says, and with ' before what a spreadsheet would take for a formula. */
void csv_write_text(CsvWriter *writer, const char *text);

/* With the fewest digits that read back as the same finite number. */
void csv_write_number(CsvWriter *writer, double value);

void csv_end_row(CsvWriter *writer);
