/* The words and numbers of Wavefront's OBJ and MTL, a statement at a time. */
#pragma once
#include "base/error.h"
#include "math/vector.h"

#include <stddef.h>

enum { WAVEFRONT_MOST_NUMBERS = 8 };

/* The text has a NUL after its end. Errors are located by the caller, from `line`. */
typedef struct {
    const char *at, *end;
    size_t line;
    Error *error;
} Wavefront;

/* As text_decode, with plain spaces for the no-break ones of text that was copied from a page. */
char *wavefront_decode(const void *bytes, size_t size, size_t *length);

/* Whether it can be read without that. */
bool wavefront_is_plain(const void *bytes, size_t size);

static inline bool wavefront_is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a' || c == '\0';
}

static inline bool wavefront_line_is_over(const Wavefront *text) {
    return text->at == text->end || *text->at == '\n' || *text->at == '\r' || *text->at == '#';
}

static inline bool wavefront_word_is_over(const Wavefront *text) {
    return wavefront_line_is_over(text) || wavefront_is_blank(*text->at) || *text->at == '\\';
}

void wavefront_next_line(Wavefront *text);

/* Moves to the statement's next word, if it has one. A backslash continues it on the next line. */
static inline bool wavefront_find_word(Wavefront *text) {
    for (;;) {
        while (text->at < text->end && wavefront_is_blank(*text->at)) {
            text->at++;
        }
        if (*text->at != '\\') {
            return !wavefront_line_is_over(text);
        }
        wavefront_next_line(text);
    }
}

/* Moves past the next word if it is that one, in any case. */
bool wavefront_take(Wavefront *text, const char *word);

/* Fails, saying that the word is no such thing. */
bool wavefront_refuse(const Wavefront *text, const char *word, const char *what);

bool wavefront_number(Wavefront *text, double *value);

/* The rest of the statement. Any past WAVEFRONT_MOST_NUMBERS are only checked. */
bool wavefront_numbers(Wavefront *text, double numbers[WAVEFRONT_MOST_NUMBERS], int *count);

static inline Vec3 wavefront_vector(const double *numbers) {
    return vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
}

/* The rest of the line as UTF-8, for the caller to free. Names hold blanks, backslashes and even
 * "#", so a comment is part of it. */
char *wavefront_name(Wavefront *text);

/* How much of such a name stands before what may be a comment. */
size_t wavefront_uncommented(const char *name);
