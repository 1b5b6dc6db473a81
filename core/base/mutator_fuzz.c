/* Mutations that leave text well formed. Random bytes seldom get past a parser's grammar to the
 * code that trusts its values. */
#include "base/array.h"
#include "base/fuzz.h"
#include "base/list.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NEARBY_WORDS = 24, PIECE_SIZE = 512 };

static const char *const NUMBERS[] = {
    "0",       "-0",     "1",     "-1",         "2",           "3",          "0.5",
    "7",       "64",     "90",    "-90",        "180",         "255",        "256",
    "1000",    "16385",  "65536", "2147483647", "-2147483648", "4294967295", "0.999999999999",
    "1e-3",    "1e-6",   "1e-9",  "1e-20",      "1e-38",       "1e-45",      "1e-160",
    "1e-300",  "5e-324", "1e6",   "1e9",        "-1e9",        "1e12",       "1e18",
    "9e29",    "-9e29",  "3e38",  "1e39",       "1e100",       "1e160",      "1.7e308",
    "-1.7e308"};

static const char *const SHAPES[] = {"true", "false", "null", "[]", "{}", "\"\"", "[[]]", "[{}]"};

static List words; /* of char *; they last as long as the program */

typedef struct {
    char *text;
    size_t size;
    uint64_t state;
} Mutation;

typedef struct {
    size_t at, end;
} Span;

void fuzz_learn_words(const char *dictionary_path) {
    FILE *file = fopen(dictionary_path, "re");
    for (char line[PIECE_SIZE]; file && fgets(line, sizeof line, file);) {
        LIST_ADD(&words, char *) = text_new("%.*s", (int)strcspn(line + 1, "\""), line + 1);
    }
    if (file) {
        fclose(file);
    }
}

/* Knuth's congruential generator. */
static size_t draw(Mutation *mutation, size_t count) {
    mutation->state = mutation->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(mutation->state >> 33) % count;
}

static bool is_in_word(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool is_in_number(char letter) {
    return letter && strchr("0123456789.-+e", letter);
}

/* The first of these letters from a random place on, or the size. */
static size_t letter_seek(Mutation *mutation, const char *letters) {
    size_t at = draw(mutation, mutation->size);
    while (at < mutation->size && !(mutation->text[at] && strchr(letters, mutation->text[at]))) {
        at++;
    }
    return at;
}

static Span run_around(const Mutation *mutation, size_t at, bool (*is_in)(char)) {
    Span span = {at, at};
    while (span.at > 0 && is_in(mutation->text[span.at - 1])) {
        span.at--;
    }
    while (span.end < mutation->size && is_in(mutation->text[span.end])) {
        span.end++;
    }
    return span;
}

/* Up to the comma or the bracket that ends it. */
static Span value_from(const Mutation *mutation, size_t at) {
    size_t end = at;
    for (int depth = 0; end < mutation->size; end++) {
        const char letter = mutation->text[end];
        depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth < 0 || (depth == 0 && letter == ',')) {
            break;
        }
    }
    return (Span){at, end};
}

/* Likely of the same table as the first word from `at` on, or one of its choices. */
static const char *word_near(Mutation *mutation, size_t at) {
    while (at < mutation->size && !is_in_word(mutation->text[at])) {
        at++;
    }
    const Span own = run_around(mutation, at < mutation->size ? at : mutation->size, is_in_word);
    char *const *list = words.items;
    size_t place = draw(mutation, words.count);
    for (size_t tried = 0; tried < words.count; tried++, place = (place + 1) % words.count) {
        if (strlen(list[place]) == own.end - own.at &&
            memcmp(list[place], mutation->text + own.at, own.end - own.at) == 0) {
            break;
        }
    }
    return list[(place + NEARBY_WORDS * (words.count - 1) + draw(mutation, 2 * NEARBY_WORDS)) %
                words.count];
}

static const char *number_draw(Mutation *mutation) {
    return NUMBERS[draw(mutation, COUNT_OF(NUMBERS))];
}

static void value_append(Mutation *mutation, size_t at, char *piece) {
    const size_t kind = draw(mutation, 8);
    if (kind == 0) {
        text_append(piece, PIECE_SIZE, "%s", SHAPES[draw(mutation, COUNT_OF(SHAPES))]);
    } else if (kind == 1) {
        text_append(piece, PIECE_SIZE, "\"%s\"", word_near(mutation, at));
    } else if (kind == 2) {
        for (size_t i = 0, count = 2 + draw(mutation, 2); i < count; i++) {
            text_append(piece, PIECE_SIZE, "%s%s", i ? "," : "[", number_draw(mutation));
        }
        text_append(piece, PIECE_SIZE, "]");
    } else {
        text_append(piece, PIECE_SIZE, "%s", number_draw(mutation));
    }
}

/* Each fills `piece`, and returns what it is to replace. */
typedef Span Change(Mutation *mutation, char *piece);

static Span number_change(Mutation *mutation, char *piece) {
    const size_t at = letter_seek(mutation, "0123456789");
    text_append(piece, PIECE_SIZE, "%s", number_draw(mutation));
    return at < mutation->size ? run_around(mutation, at, is_in_number) : (Span){at, at};
}

static Span word_change(Mutation *mutation, char *piece) {
    const size_t at = letter_seek(mutation, "aeiou");
    text_append(piece, PIECE_SIZE, "%s", word_near(mutation, at));
    return run_around(mutation, at, is_in_word);
}

static Span value_change(Mutation *mutation, char *piece) {
    const size_t at = letter_seek(mutation, ":=");
    value_append(mutation, at, piece);
    return value_from(mutation, at + 1);
}

static Span member_add(Mutation *mutation, char *piece) {
    const size_t at = letter_seek(mutation, "{");
    text_append(piece, PIECE_SIZE, "\"%s\":", word_near(mutation, at + draw(mutation, 40)));
    value_append(mutation, at, piece);
    text_append(piece, PIECE_SIZE, ",");
    return (Span){at + 1, at + 1};
}

static Span item_remove(Mutation *mutation, char *piece) {
    *piece = '\0';
    const size_t at = letter_seek(mutation, ",");
    return (Span){at, value_from(mutation, at + 1).end};
}

static Span item_copy(Mutation *mutation, char *piece) {
    const Span item = value_from(mutation, letter_seek(mutation, ",[{") + 1);
    if (item.end <= mutation->size && item.end - item.at < PIECE_SIZE - 1) {
        text_append(piece, PIECE_SIZE, "%.*s,", (int)(item.end - item.at),
                    mutation->text + item.at);
    }
    const size_t at = draw(mutation, 2) ? item.at : letter_seek(mutation, ",[{") + 1;
    return (Span){at, at};
}

size_t fuzz_mutate_text(char *text, size_t size, size_t most_size, uint32_t seed) {
    static Change *const CHANGES[] = {number_change, number_change, number_change,
                                      word_change,   value_change,  member_add,
                                      member_add,    item_remove,   item_copy};
    if (size == 0 || words.count == 0) {
        return 0;
    }
    Mutation mutation = {text, size, seed};
    char piece[PIECE_SIZE] = "";
    const Span span = CHANGES[draw(&mutation, COUNT_OF(CHANGES))](&mutation, piece);
    const size_t length = strlen(piece);
    if (span.at >= size || span.end > size || size - (span.end - span.at) + length > most_size) {
        return 0;
    }
    memmove(text + span.at + length, text + span.end, size - span.end);
    for (size_t i = 0; i < length; i++) {
        text[span.at + i] = piece[i];
    }
    return size - (span.end - span.at) + length;
}
