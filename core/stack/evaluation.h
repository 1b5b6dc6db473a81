/* A stack on its way: all that one step hands to the next. For the files of this folder alone. */
#pragma once
#include "stack/merge.h"
#include "stack/pyramid.h"

/* A layer, or one of the two ends of a group that runs. */
typedef struct {
    const Layer *layer;
    bool closes;
    int first_level; /* once no later layer looks at them, the coarser levels are left behind */
} Step;

typedef struct {
    Step steps[2 * MAX_LAYERS];
    int count;
    Pyramid pyramid;
    bool with_voids;
} Schedule;

void schedule_make(Schedule *schedule, const Preset *preset);

/* What a group's blend will need. */
typedef struct {
    const Layer *layer;
    int mark;
    Terrain before[MAX_LEVELS]; /* from terrain_keep */
} OpenGroup;

typedef struct {
    Device *device;
    const Preset *preset;
    Schedule schedule;
    Terrain levels[MAX_LEVELS];
    OpenGroup groups[MAX_GROUP_DEPTH]; /* those that blend, from the outermost */
    int group_count;
} Evaluation;
