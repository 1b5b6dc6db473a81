/* scripts/embed writes the rows. */
#include "stack/builtin.h"

#include <string.h>

const Builtin BUILTINS[] = {
#include "presets.inc"
    {0},
};

const Builtin *builtin_find(const char *name) {
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        if (strcmp(builtin->name, name) == 0) {
            return builtin;
        }
    }
    return NULL;
}

Suggestion builtin_suggest(const char *wrong) {
    Suggestion suggestion = {.wrong = wrong};
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        suggestion_offer(&suggestion, builtin->name);
    }
    return suggestion;
}
