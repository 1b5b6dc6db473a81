/* Takes the spellings that exporters write, beyond what Wavefront laid down. */
#include "io/wavefront.h"

#include "base/decimal.h"
#include "base/encoding.h"

#include <string.h>
#include <strings.h>

enum { WORD_SIZE = 64, NO_BREAK_SPACE = 0xa0 };

static const double FARTHEST = 1e30;

char *wavefront_decode(const void *bytes, size_t size, size_t *length) {
    char *text = text_decode(bytes, size, length);
    size_t kept = 0;
    for (size_t i = 0; i < *length; i++, kept++) {
        text[kept] = text[i];
        if (text[i] == '\xc2' && text[i + 1] == '\xa0') {
            text[kept] = ' ';
            i++;
        }
    }
    text[kept] = '\0';
    *length = kept;
    return text;
}

bool wavefront_is_plain(const void *bytes, size_t size) {
    return text_begins_plainly(bytes, size) && !memchr(bytes, NO_BREAK_SPACE, size);
}

void wavefront_next_line(Wavefront *text) {
    const char *at = text->at;
    while (at < text->end && *at != '\n' && *at != '\r') {
        at++;
    }
    at += at[0] == '\r' && at[1] == '\n';
    text->at = at + (at < text->end);
    text->line++;
}

bool wavefront_take(Wavefront *text, const char *word) {
    if (!wavefront_find_word(text) || (*text->at | ' ') != (*word | ' ') ||
        strncasecmp(text->at, word, strlen(word)) != 0) {
        return false;
    }
    Wavefront after = *text;
    after.at += strlen(word);
    if (!wavefront_word_is_over(&after)) {
        return false;
    }
    *text = after;
    return true;
}

static int word_length(const char *word) {
    return mini((int)strcspn(word, " \t\r\n"), WORD_SIZE - 1);
}

bool wavefront_refuse(const Wavefront *text, const char *word, const char *what) {
    return FAIL_INPUT(text->error, "\"%.*s\" is no %s", word_length(word), word, what);
}

/* Fortran writes the exponent of a double after a D. */
bool wavefront_number(Wavefront *text, double *value) {
    const char *word = text->at;
    text->at = decimal_read(word, text->end, value);
    if (text->at > word && (*text->at | ' ') == 'd' && text->at - word < word_length(word)) {
        char copy[WORD_SIZE];
        const int length = word_length(word);
        memcpy(copy, word, (size_t)length);
        copy[text->at - word] = 'e';
        text->at = word + (decimal_read(copy, copy + length, value) - copy);
    }
    const bool has_digits = text->at > word;
    text->at += *text->at == ',';
    return (has_digits && wavefront_word_is_over(text) && fabs(*value) < FARTHEST) ||
           wavefront_refuse(text, word, "coordinate; write a number, as in -1.5 or 2.5e3");
}

bool wavefront_numbers(Wavefront *text, double numbers[WAVEFRONT_MOST_NUMBERS], int *count) {
    for (*count = 0; wavefront_find_word(text); *count += *count < WAVEFRONT_MOST_NUMBERS - 1) {
        if (!wavefront_number(text, &numbers[*count])) {
            return false;
        }
    }
    return true;
}

char *wavefront_name(Wavefront *text) {
    const char *start = text->at + strspn(text->at, " \t");
    if (start[0] == '\\' && (start[1] == '\n' || start[1] == '\r')) {
        wavefront_find_word(text);
        start = text->at;
    }
    size_t length = strcspn(start, "\r\n");
    text->at = start + length;
    while (length > 0 && wavefront_is_blank(start[length - 1])) {
        length--;
    }
    return text_decode(start, length, &length);
}

size_t wavefront_uncommented(const char *name) {
    size_t length = 0;
    for (size_t i = 0; name[i] && !(name[i] == '#' && i > length); i++) {
        length = wavefront_is_blank(name[i]) ? length : i + 1;
    }
    return length;
}
