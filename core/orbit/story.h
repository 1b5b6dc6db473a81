/* Plays a script on a volume. Its state at a time depends on that time alone. */
#pragma once
#include "io/logbook.h"
#include "orbit/troupe.h"
#include "orbit/vines/vinery.h"

/* The scene's camera, in the volume's axes, at which edits aim and which a bubble follows. */
typedef struct {
    Eye (*at)(void *context, double time_s); /* NULL if it rides the script's mover */
    void *context;
    double fps;
} Lookout;

typedef struct {
    Volume *volume;
    const Script *script;
    Lookout lookout;
    double time_s;
    Eye eye;     /* the camera's, at that time */
    Bead *beads; /* on the device, one for each mover */
    Troupe troupe;
    /* NULL until story_sway, and then the vines are still, in the solid. It is brought to the
     * story's time by whoever looks at it. */
    Vinery *vinery;
    double tick_s;
    bool changes_volume; /* at some time */

    /* Time is cut at every edit, start and move, and each spell into equal steps. The movers may be
     * up to one step ahead of `time_s`, and then what happens at that step's end is still due. */
    Spell spell;
    double end_s, steps; /* of the spell; infinite for the last */
    double steps_done;
    bool is_due;
    int edits_done, moves_done;
    int edits_told; /* whose notices have been given, which a replay does not repeat */
    Aim aim;        /* the last */
    Aim *aims;      /* on the device: what that was at each edit so far */
    Logbook logbook;
} Story;

/* Allocates it, at time 0. The volume has room for the edits. If it is not solved nothing moves,
 * and no time may be sought at which script_needs_field holds. */
void story_begin(Story *story, Volume *volume, const Script *script, Lookout lookout);

/* Lets its vines sway, if it has any. It must be at time 0. The caller ends the vinery. */
void story_sway(Story *story);

/* From now on its seeks keep checkpoints in that store, which may be NULL, and go on from them; if
 * the volume is solved. `series` says what the lookout depends on beyond the recipe. The story must
 * then stay where it is. */
void story_keep(Story *story, CheckpointStore *store, const char *series);

/* Going back costs a replay, from the start or a checkpoint. It leaves nothing allocated. */
void story_seek(Story *story, double time_s);

/* Puts the volume back as it was before the story began. */
void story_undo(const Story *story);

/* The script's, but if it states none and has no walker, at least one orbit of each particle, or in
 * a bubble some seconds. */
double story_duration_s(const Story *story);

/* Refuses a time that would take too many steps of that tick. */
bool ticks_check(double time_s, double tick_s, Error *error);
