/* Which of a preset's maps and named masks to bake. */
#pragma once
#include "job/mesh.h"

typedef struct {
    MeshMap *items; /* in the catalogue's order, and then the masks; the caller's to free */
    int count;
} Choice;

/* `names` has commas between them. "all" is all that there is the history for, and the rest
 * earn a notice; naming one of those is an error. */
bool choice_make(const Job *job, bool has_history, const char *names, Choice *choice, Error *error);

const char *choice_item_name(MeshMap item);
