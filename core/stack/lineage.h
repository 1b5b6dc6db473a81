/* The presets through which "extends" has led to one that is being read. */
#pragma once
#include "base/error.h"

typedef struct Lineage Lineage;

struct Lineage {
    const char *name;
    bool is_file;        /* and not a built-in preset */
    const Lineage *heir; /* that extends it, or NULL */
};

/* Refuses, with the whole chain, a file that one of its heirs already is, and too long a chain. */
bool lineage_check(const Lineage *lineage, Error *error);
