/* Finds circles of "extends", whatever names and links lead round them. */
#include "stack/lineage.h"

#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_EXTENDS = 16 };

static bool is_one_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Through a link in another folder, the same text names other files. */
static bool is_same_preset(const Lineage *a, const Lineage *b) {
    char *folder_a = path_beside(a->name, ".");
    char *folder_b = path_beside(b->name, ".");
    const bool is_same = a->is_file && b->is_file && is_one_file(a->name, b->name) &&
                         is_one_file(folder_a, folder_b);
    free(folder_a);
    free(folder_b);
    return is_same;
}

static void chain_tell(const Lineage *lineage, Error *error) {
    if (lineage->heir) {
        chain_tell(lineage->heir, error);
    }
    const Error before = *error;
    error_set(error, ERROR_INPUT, "%s%s%s", before.message, lineage->heir ? " extends " : ": ",
              file_input_name(lineage->name));
}

bool lineage_check(const Lineage *lineage, Error *error) {
    int depth = 0;
    bool is_circle = false;
    for (const Lineage *heir = lineage->heir; heir; heir = heir->heir) {
        is_circle |= is_same_preset(lineage, heir);
        depth++;
    }
    if (is_circle) {
        error_set(error, ERROR_INPUT, "\"extends\" goes round in a circle");
    } else if (depth > MAX_EXTENDS) {
        error_set(error, ERROR_INPUT, "\"extends\" goes over %d deep", MAX_EXTENDS);
    } else {
        return true;
    }
    chain_tell(lineage, error);
    return false;
}
