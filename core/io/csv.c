/* Cuts delimited text into rows and cells, with quotes as RFC 4180 has them. */
#include "io/csv.h"

#include <string.h>
#include <strings.h>

size_t spelling_prefix(Spelling text, const char *const *prefixes) {
    for (; *prefixes; prefixes++) {
        const size_t length = strlen(*prefixes);
        if ((size_t)(text.end - text.at) >= length && memcmp(text.at, *prefixes, length) == 0) {
            return length;
        }
    }
    return 0;
}

Spelling spelling_trimmed(Spelling text) {
    for (const char *before = NULL; text.at != before && text.at < text.end;) {
        before = text.at;
        text.at += spelling_prefix(text, (const char *[]){" ", "\t", "\u00a0", NULL});
    }
    for (const char *before = NULL; text.end != before && text.at < text.end;) {
        before = text.end;
        const bool unbroken = text.end - text.at > 1 && memcmp(text.end - 2, "\u00a0", 2) == 0;
        text.end -= unbroken ? 2 : text.end[-1] == ' ' || text.end[-1] == '\t';
    }
    return text;
}

bool spelling_is(Spelling text, const char *word) {
    const size_t length = strlen(word);
    return (size_t)(text.end - text.at) == length && strncasecmp(text.at, word, length) == 0;
}

/* From after the opening quote to the closing one, which is not doubled; or NULL. */
static const char *quote_end(CsvCursor *cursor, const char *at) {
    for (; *at && !(at[0] == '"' && at[1] != '"'); at += *at == '"' ? 2 : 1) {
        cursor->line += *at == '\n';
    }
    return *at ? at : NULL;
}

bool csv_row_read(CsvCursor *cursor, CsvRow *row, Error *error) {
    const char *at = cursor->at;
    const bool by_spaces = cursor->delimiter == ' ';
    const char stops[] = {cursor->delimiter, '\r', '\n', by_spaces ? '\t' : '\0', '\0'};
    row->count = row->filled = 0;
    do {
        at += strspn(at, by_spaces ? " \t" : " ");
        Spelling cell = {at, NULL};
        if (*at == '"') {
            cell = (Spelling){at + 1, quote_end(cursor, at + 1)};
            if (!cell.end) {
                return FAIL_INPUT(error, "a quote is not closed; is the file cut off?");
            }
            at = cell.end;
        }
        at += strcspn(at, stops);
        cell.end = cell.end ? cell.end : at;
        if (row->count < CSV_MOST_COLUMNS) {
            row->cells[row->count++] = cell;
            row->filled = cell.at < cell.end ? row->count : row->filled;
        }
    } while (*at && *at != '\r' && *at != '\n' && at++);
    cursor->at = at + (at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0');
    cursor->line++;
    return true;
}
