/* Plays a script on a volume. Its state at a time depends on that time alone. */
#pragma once
#include "orbit/bead.h"
#include "orbit/script.h"
#include "volume/volume.h"

/* A camera in the volume's axes, with unit vectors at right angles. */
typedef struct {
    Vec3d position_m, forward, up;
} Eye;

/* The scene's camera, at which edits aim and which a bubble follows. */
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
} Story;

/* Allocates it, at time 0. The volume has room for the edits, and is solved unless there are
 * neither movers nor aimed edits. */
void story_begin(Story *story, Volume *volume, const Script *script, Lookout lookout);
void story_end(Story *story);

/* Going back costs a replay from the start. It leaves nothing allocated. */
void story_seek(Story *story, double time_s);
