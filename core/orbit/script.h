/* What happens on a volume as time passes: its edits, its walker and what is thrown. */
#pragma once
#include "volume/design.h"

typedef struct {
    int edit_count;
    int mover_count;   /* the walker, if there is one, and then the particles */
    int ridden;        /* the mover that carries the camera, or -1 */
    double duration_s; /* in which all of it is over; 0 if nothing happens */
} Script;

/* Free it even if this fails. */
bool script_read(Script *script, Preset *preset, const Design *design, Error *error);
void script_free(Script *script);
