/* Walks well-known text: nested, comma-separated items in square or round brackets. */
#include "io/wkt.h"

#include "base/decimal.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";
static const char OPENING[] = "[(";

/* The comma or closing bracket after the item at `at`, or the text's NUL. */
static const char *item_end(const char *at) {
    bool quoted = false;
    for (int depth = 0; *at; at++) {
        quoted ^= *at == '"';
        const bool closes = !quoted && (*at == ']' || *at == ')');
        if (depth == 0 && (closes || (!quoted && *at == ','))) {
            break;
        }
        depth += (!quoted && strchr(OPENING, *at)) - closes;
    }
    return at;
}

static const char *item_after(const char *separator) {
    return separator + 1 + strspn(separator + 1, BLANKS);
}

static const char *first_item(const char *node) {
    const char *bracket = node ? node + strcspn(node, "[(,\"])") : "";
    return *bracket && strchr(OPENING, *bracket) ? item_after(bracket) : NULL;
}

static const char *next_item(const char *item) {
    const char *end = item_end(item);
    return *end == ',' ? item_after(end) : NULL;
}

static const char *skip_punctuation(const char *at, const char *end) {
    while (at < end && !isalnum((unsigned char)*at)) {
        at++;
    }
    return at;
}

static bool same_word(const char *a, const char *a_end, const char *b, const char *b_end) {
    for (;; a++, b++) {
        a = skip_punctuation(a, a_end);
        b = skip_punctuation(b, b_end);
        if (a == a_end || b == b_end) {
            return a == a_end && b == b_end;
        }
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return false;
        }
    }
}

static bool is_among(const char *text, const char *end, const char *words) {
    const char *word_end = words + strcspn(words, "|");
    return same_word(text, end, words, word_end) ||
           (*word_end && is_among(text, end, word_end + 1));
}

const char *wkt_end(const char *node) {
    const char *end = "";
    for (const char *item = first_item(node); item; item = next_item(item)) {
        end = item_end(item);
    }
    return *end ? end + 1 : NULL;
}

bool wkt_is(const char *node, const char *keywords) {
    return first_item(node) && is_among(node, node + strcspn(node, OPENING), keywords);
}

bool wkt_is_named(const char *node, const char *names) {
    const char *name = first_item(node);
    return name && is_among(name, item_end(name), names);
}

const char *wkt_child(const char *node, const char *keywords, const char *name) {
    const char *item = first_item(node);
    while (item && !(wkt_is(item, keywords) && (!name || wkt_is_named(item, name)))) {
        item = next_item(item);
    }
    return item;
}

double wkt_number(const char *node, int index, double otherwise) {
    const char *item = first_item(node);
    for (; item && index > 0; index--) {
        item = next_item(item);
    }
    if (!item) {
        return otherwise;
    }
    const char *digits = item + (*item == '"');
    double number = 0;
    const bool is_number = decimal_read(digits, item_end(item), &number) != digits;
    return is_number && isfinite(number) ? number : otherwise;
}
