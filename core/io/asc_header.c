/* The words of an ASCII grid, and its header: keys in any case and order, each with a number. */
#include "io/asc.h"

#include "base/array.h"
#include "base/decimal.h"
#include "base/encoding.h"
#include "base/suggest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SNIFFED_BYTES = 256, SHOWN_BYTES = 24 };

typedef enum { COLUMNS, ROWS, CELL_X, CELL_Y, WEST, SOUTH, NODATA, SLOT_COUNT } Slot;

typedef struct {
    const char *name;
    Slot first, last; /* those that it fills */
    double inset;     /* of a position from the outer corner, in cells */
} Key;

static const Key KEYS[] = {
    {"ncols", COLUMNS, COLUMNS, 0},   {"nrows", ROWS, ROWS, 0},
    {"cellsize", CELL_X, CELL_Y, 0},  {"dx", CELL_X, CELL_X, 0},
    {"dy", CELL_Y, CELL_Y, 0},        {"xllcorner", WEST, WEST, 0},
    {"yllcorner", SOUTH, SOUTH, 0},   {"xllcenter", WEST, WEST, 0.5},
    {"yllcenter", SOUTH, SOUTH, 0.5}, {"xllcentre", WEST, WEST, 0.5},
    {"yllcentre", SOUTH, SOUTH, 0.5}, {"NODATA_value", NODATA, NODATA, 0},
    {"nodata", NODATA, NODATA, 0},
};

typedef struct {
    const Key *key; /* NULL until it is given */
    double value;
} Entry;

size_t asc_word_length(const AscText *text) {
    const char *end = text->at;
    while (end < text->end && !asc_is_blank(*end)) {
        end++;
    }
    return (size_t)(end - text->at);
}

static bool word_is(const AscText *text, const char *word) {
    return asc_word_length(text) == strlen(word) && strncasecmp(text->at, word, strlen(word)) == 0;
}

bool asc_word_is_void(const AscText *text) {
    static const char *const VOIDS[] = {"nan",     "nan(ind)", "inf",    "infinity",
                                        "1.#qnan", "1.#ind",   "1.#inf", "null"};
    AscText rest = *text;
    rest.at += rest.at < rest.end && (*rest.at == '-' || *rest.at == '+');
    for (int i = 0; i < COUNT_OF(VOIDS); i++) {
        if (word_is(&rest, VOIDS[i])) {
            return true;
        }
    }
    return false;
}

long long asc_line(const AscText *text) {
    long long line = 1;
    for (const char *at = text->start; at < text->at; at++) {
        line += *at == '\n' || (*at == '\r' && (at + 1 == text->end || at[1] != '\n'));
    }
    return line;
}

static int shown_length(const AscText *text) {
    const size_t length = asc_word_length(text);
    return length < SHOWN_BYTES ? (int)length : SHOWN_BYTES;
}

bool asc_refuse_word(const AscText *text, const char *complaint, Error *error) {
    return FAIL_INPUT(error, "line %lld: \"%.*s\" %s", asc_line(text), shown_length(text), text->at,
                      complaint);
}

static const Key *find_key(const AscText *text) {
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        if (word_is(text, KEYS[i].name)) {
            return &KEYS[i];
        }
    }
    return NULL;
}

bool asc_has_signature(const Bytes *bytes) {
    size_t length = 0;
    char *start = text_decode(bytes->data,
                              bytes->size < SNIFFED_BYTES ? bytes->size : SNIFFED_BYTES, &length);
    AscText text = {start, start, start + length};
    const bool found = asc_skip_blanks(&text) && find_key(&text);
    free(start);
    return found;
}

static bool refuse_key(const AscText *text, Error *error) {
    char word[SHOWN_BYTES + 1];
    snprintf(word, sizeof word, "%.*s", shown_length(text), text->at);
    Suggestion suggestion = {.wrong = word};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(&suggestion, KEYS[i].name);
    }
    return FAIL_INPUT(error, "line %lld: \"%s\" is neither a number nor a key; %s", asc_line(text),
                      word, suggestion_advice(&suggestion));
}

static bool read_value(AscText *text, const Key *key, double *value, Error *error) {
    if (!asc_skip_blanks(text)) {
        return FAIL_DAMAGED(error, "its header is incomplete");
    }
    const char *end = text->at + asc_word_length(text);
    if (key->first == NODATA && asc_word_is_void(text)) {
        *value = (double)NAN;
    } else if (decimal_read(text->at, end, value) != end ||
               (key->first != NODATA && !isfinite(*value))) {
        return asc_refuse_word(text, "is not a number", error);
    } else if (key->first <= ROWS &&
               (*value < 1 || *value > INT32_MAX || *value != floor(*value))) {
        return asc_refuse_word(text, "is no count of columns or rows", error);
    } else if ((key->first == CELL_X || key->first == CELL_Y) && *value <= 0) {
        return asc_refuse_word(text, "is no size of a cell, which must be above 0", error);
    }
    text->at = end;
    return true;
}

static bool read_entry(AscText *text, Entry entries[SLOT_COUNT], Error *error) {
    const Key *key = find_key(text);
    if (!key) {
        return refuse_key(text, error);
    }
    if (entries[key->first].key || entries[key->last].key) {
        return asc_refuse_word(text, "is given twice, or beside a key that says the same", error);
    }
    text->at += strlen(key->name);
    Entry entry = {.key = key};
    const bool read = read_value(text, key, &entry.value, error);
    entries[key->first] = entries[key->last] = entry;
    return read;
}

/* A grid may lie nowhere, and have no voids. */
static const char *missing_key(const Entry entries[SLOT_COUNT]) {
    static const char *const NAMES[] = {"ncols", "nrows",     "cellsize",
                                        "dy",    "xllcorner", "yllcorner"};
    const Slot last = entries[WEST].key || entries[SOUTH].key ? SOUTH : CELL_Y;
    for (Slot slot = COLUMNS; slot <= last; slot++) {
        if (!entries[slot].key) {
            return slot == CELL_X && entries[CELL_Y].key ? "dx" : NAMES[slot];
        }
    }
    return NULL;
}

static double corner_of(Entry position, double cell) {
    return position.key ? position.value - position.key->inset * cell : 0;
}

bool asc_read_header(AscText *text, AscHeader *header, Error *error) {
    Entry entries[SLOT_COUNT] = {0};
    while (asc_skip_blanks(text) && !strchr("0123456789+-.,", *text->at) &&
           !asc_word_is_void(text)) {
        if (!read_entry(text, entries, error)) {
            return false;
        }
    }
    const char *missing = missing_key(entries);
    if (missing && text->at == text->end) {
        return FAIL_DAMAGED(error, "its header is incomplete");
    }
    if (missing) {
        return FAIL_INPUT(error, "line %lld: the header ends without \"%s\"", asc_line(text),
                          missing);
    }
    *header = (AscHeader){
        .columns = (int64_t)entries[COLUMNS].value,
        .rows = (int64_t)entries[ROWS].value,
        .cell_x = entries[CELL_X].value,
        .cell_y = entries[CELL_Y].value,
        .is_placed = entries[WEST].key != NULL,
        .west = corner_of(entries[WEST], entries[CELL_X].value),
        .south = corner_of(entries[SOUTH], entries[CELL_Y].value),
        .nodata = entries[NODATA].key ? entries[NODATA].value : (double)NAN,
    };
    return true;
}
