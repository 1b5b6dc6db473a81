/* What happens on a volume as time passes: its edits, its walker, what is thrown, and what stirs
 * its vines. */
#pragma once
#include "orbit/start.h"
#include "orbit/vines/stir.h"

enum { SCRIPT_MOST_ENTRIES = 4096 }; /* of each list */

#define WALKER_TICK_S (1.0 / 240)

typedef enum { AT_ORIGIN, AT_CAMERA, AT_WALKER, AT_LAST } EditPlace;

typedef struct {
    double time_s;
    EditPlace at;
    Piece piece; /* about that place */
    int index;   /* in the preset's list */
} Edit;

typedef struct {
    const char *name;
    double time_s; /* at which it starts */
    Start start;
    Build build;
} Role;

typedef struct {
    Edit *edits; /* in order of time */
    int edit_count;
    Role *roles;     /* the walker, if there is one, and then the particles */
    int mover_count; /* of those */
    Move *moves;     /* the walker's, one after another from time 0 */
    int move_count;
    bool has_walker;
    Stir stir;
    int ridden;        /* the mover that carries the camera, or -1 */
    double duration_s; /* the preset's, or else that in which all of it is over, or 0 */
    double tick_s;     /* 0 if it is to follow from the body's mass */
} Script;

extern const Param EDIT_PARAMS[], WALKER_PARAMS[], MOVE_PARAMS[], PARTICLE_PARAMS[];

/* Free it even if this fails. */
bool script_read(Script *script, Preset *preset, const Design *design, Error *error);
void script_free(Script *script);

/* Whether the solid or the grid's place up to that time depends on the field. */
bool script_needs_field(const Script *script, const Design *design, double time_s);

/* For the reading of a script alone. */
bool edits_read(Script *script, Preset *preset, const Design *design, Error *error);
bool walker_read(Script *script, const Json *json, const Design *design, Error *error);
bool particles_read(Script *script, const Json *json, const Design *design, Error *error);
bool entries_count(const Json *json, const cJSON *list, const char *path, int *count, Error *error);
