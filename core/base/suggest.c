/* Nearness is edit distance, ignoring case, with a swap of neighbours as one edit. */
#include "base/suggest.h"

#include "base/memory.h"
#include "math/scalar.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 48 };

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int edit_distance(const char *a, const char *b) {
    const int rows = (int)strnlen(a, LONGEST);
    const int columns = (int)strnlen(b, LONGEST);
    int edits[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = mini(mini(edits[i - 1][j], edits[i][j - 1]) + 1,
                            edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                best = mini(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *right) {
    const size_t length = strlen(suggestion->wrong);
    /* Leaving off the unit, as "height" for "height_m", counts as one slip. */
    const bool begins = length >= 3 && strncasecmp(suggestion->wrong, right, length) == 0;
    const int distance = mini(edit_distance(suggestion->wrong, right), begins ? 1 : LONGEST);
    if (distance <= (int)(length + 2) / 3 &&
        (!suggestion->nearest || distance < suggestion->distance)) {
        suggestion->nearest = right;
        suggestion->distance = distance;
    }
    text_append(suggestion->all, sizeof suggestion->all, "%s%s", *suggestion->all ? ", " : "",
                right);
}

const char *suggestion_advice(Suggestion *suggestion) {
    char *advice = suggestion->advice;
    *advice = '\0';
    if (suggestion->nearest) {
        text_append(advice, sizeof suggestion->advice, "did you mean \"%s\"?", suggestion->nearest);
    } else {
        text_append(advice, sizeof suggestion->advice, "use one of: %s", suggestion->all);
    }
    return advice;
}
