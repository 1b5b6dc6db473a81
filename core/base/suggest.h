/* "Did you mean": gathers the words that would have been right, and advises on a wrong one. */
#pragma once

typedef struct {
    const char *wrong;
    const char *nearest;
    int distance;
    char all[512];
    char advice[600];
} Suggestion;

/* Start from `Suggestion suggestion = {.wrong = word}`. */
void suggestion_offer(Suggestion *suggestion, const char *right);

/* `did you mean "x"?` if one is near, or else `use one of: a, b, c`. */
const char *suggestion_advice(Suggestion *suggestion);
