/* Fields, commas and line ends. */
#include "io/csv_write.h"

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

/* Text that already has one gets another, so that a reader can always take one off. */
bool csv_needs_apostrophe(const char *text) {
    const char first = text[strspn(text, " '")];
    return first && strchr("=+-@\t\r", first);
}

void csv_write_text(CsvWriter *writer, const char *text) {
    const bool is_padded = *text && (*text == ' ' || text[strlen(text) - 1] == ' ');
    const bool is_quoted = is_padded || strpbrk(text, ",;\"\t\r\n");
    field_begin(writer);
    put(writer, "\"", is_quoted);
    put(writer, "'", csv_needs_apostrophe(text));
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        put(writer, text, (size_t)(quote - text));
        put(writer, "\"\"", 2);
    }
    put(writer, text, strlen(text));
    put(writer, "\"", is_quoted);
}

char *csv_print_numbers(char text[CSV_NUMBERS_SIZE], const double *values, int count) {
    for (int i = 0; i < count; i++) {
        text += strlen(decimal_print(text, values[i] + 0.0));
        if (i + 1 < count) {
            *text++ = ',';
        }
    }
    return text;
}

void csv_write_printed(CsvWriter *writer, const char *text) {
    field_begin(writer);
    put(writer, text, strlen(text));
}

void csv_write_number(CsvWriter *writer, double value) {
    char text[DECIMAL_TEXT_SIZE];
    csv_write_printed(writer, decimal_print(text, value + 0.0));
}

void csv_end_row(CsvWriter *writer) {
    put(writer, "\n", 1);
    writer->is_within_row = false;
}

void csv_write_header(CsvWriter *writer, const char *header) {
    put(writer, header, strlen(header));
}

void csv_write_numbers(CsvWriter *writer, const double *values, int count) {
    char line[CSV_NUMBERS_SIZE];
    char *end = csv_print_numbers(line, values, count);
    *end++ = '\n';
    put(writer, line, (size_t)(end - line));
}

void csv_write_floats(CsvWriter *writer, const float *values, int count) {
    char line[CSV_NUMBERS_SIZE];
    char *end = line;
    for (int i = 0; i < count; i++) {
        end = decimal_print_float(end, values[i]);
        *end++ = i + 1 < count ? ',' : '\n';
    }
    put(writer, line, (size_t)(end - line));
}
