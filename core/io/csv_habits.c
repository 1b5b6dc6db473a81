/* Comments, spellings of numbers, and decimal marks. */
#include "io/csv_habits.h"

#include "base/decimal.h"
#include "math/scalar.h"

#include <string.h>

enum { MOST_SHOWN = 40, MOST_NUMBER_BYTES = 400 };

/* #N/A, #VALUE! and their like are a spreadsheet's failed cells, and no comments. */
static bool is_comment(const char *text) {
    const size_t length = *text == '#' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") : 0;
    return *text == '#' && strncmp(text, "#N/A", 4) != 0 && strncmp(text, "#NV", 3) != 0 &&
           !(length > 0 && (text[length + 1] == '!' || text[length + 1] == '?'));
}

void csv_asides_skip(CsvCursor *cursor) {
    for (;; cursor->line++) {
        const char *first = cursor->at + strspn(cursor->at, " \t,;");
        const char *end = first + strcspn(first, "\r\n");
        if (!*cursor->at || (first < end && !is_comment(first) && strncmp(first, "sep=", 4) != 0)) {
            return;
        }
        cursor->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    }
}

bool csv_number_read(Spelling text, double *value) {
    char plain[MOST_NUMBER_BYTES];
    char *end = plain;
    for (text = spelling_trimmed(text); text.at < text.end && end < plain + sizeof plain;) {
        const size_t minus = spelling_prefix(text, (const char *[]){"\u2212", NULL});
        *end++ = (char)(minus ? '-' : *text.at == 'D' || *text.at == 'd' ? 'e' : *text.at);
        text.at += minus ? minus : 1;
    }
    return end > plain && text.at == text.end && decimal_read(plain, end, value) == end;
}

int spelling_shown(Spelling cell) {
    return mini(mini((int)(cell.end - cell.at), MOST_SHOWN), (int)strcspn(cell.at, "\r\n"));
}

bool csv_marks_add(CsvMarks *marks, Spelling number, int line, Error *error) {
    const size_t length = (size_t)(number.end - number.at);
    const char *comma = memchr(number.at, ',', length);
    marks->has_point |= memchr(number.at, '.', length) != NULL;
    if (comma) {
        const char *digits = number.at + strcspn(number.at, "0123456789,");
        marks->comma_line = marks->has_comma ? marks->comma_line : line;
        marks->has_comma = true;
        marks->comma_is_sure |= *digits == '0' || comma - digits > 3 || number.end - comma != 4;
    }
    return !(marks->has_point && marks->has_comma) ||
           FAIL_INPUT(error, "the numbers have both points and commas; save them with one decimal "
                             "mark, and none between thousands");
}

bool csv_marks_check(const CsvMarks *marks, const char *name, char delimiter, Error *error) {
    if (marks->has_comma && !marks->comma_is_sure && delimiter != ';') {
        return FAIL_INPUT(error,
                          "%s:%d: a comma before three digits may mark decimals or thousands; "
                          "save the numbers with decimal points",
                          name, marks->comma_line);
    }
    return true;
}
