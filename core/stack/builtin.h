/* The files of presets/, built into the program. */
#pragma once
#include "base/suggest.h"

typedef struct {
    const char *name; /* NULL ends the table */
    const char *text;
} Builtin;

extern const Builtin BUILTINS[];

/* NULL if there is none of that name. */
const Builtin *builtin_find(const char *name);

/* With every preset's name offered. */
Suggestion builtin_suggest(const char *wrong);
