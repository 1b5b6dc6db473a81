/* Fields, commas and line ends. */
#include "io/csv_write.h"

#include "base/decimal.h"
#include "base/digest.h"

#include <string.h>

static void put(CsvWriter *writer, const char *text, size_t size) {
    if (writer->output) {
        writer->digest = digest_bytes(writer->digest, text, size);
        file_output_write(writer->output, text, size);
    }
}

static void field_begin(CsvWriter *writer) {
    if (writer->is_within_row) {
        put(writer, ",", 1);
    }
    writer->is_within_row = true;
}

void csv_write_text(CsvWriter *writer, const char *text) {
    const bool is_quoted = strpbrk(text, ",;\"\t\r\n");
    const char first = text[strspn(text, " ")];
    field_begin(writer);
    put(writer, "\"", is_quoted);
    put(writer, "'", first && strchr("=+-@\t\r", first));
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        put(writer, text, (size_t)(quote - text));
        put(writer, "\"\"", 2);
    }
    put(writer, text, strlen(text));
    put(writer, "\"", is_quoted);
}

void csv_write_number(CsvWriter *writer, double value) {
    char text[DECIMAL_TEXT_SIZE];
    decimal_print(text, value + 0.0);
    field_begin(writer);
    put(writer, text, strlen(text));
}

void csv_end_row(CsvWriter *writer) {
    put(writer, "\n", 1);
    writer->is_within_row = false;
}

void csv_write_header(CsvWriter *writer, const char *header) {
    put(writer, header, strlen(header));
}

void csv_write_numbers(CsvWriter *writer, const double *values, int count) {
    char line[CSV_MOST_NUMBERS * (DECIMAL_TEXT_SIZE + 1)];
    char *end = line;
    for (int i = 0; i < count; i++) {
        end += strlen(decimal_print(end, values[i] + 0.0));
        *end++ = i + 1 < count ? ',' : '\n';
    }
    put(writer, line, (size_t)(end - line));
}

void csv_write_floats(CsvWriter *writer, const float *values, int count) {
    char line[CSV_MOST_NUMBERS * (DECIMAL_TEXT_SIZE + 1)];
    char *end = line;
    for (int i = 0; i < count; i++) {
        end = decimal_print_float(end, values[i]);
        *end++ = i + 1 < count ? ',' : '\n';
    }
    put(writer, line, (size_t)(end - line));
}
