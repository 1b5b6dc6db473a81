/* A stack on its way: all that one step hands to the next. For the files of this folder alone. */
#pragma once
#include "stack/cache.h"
#include "stack/merge.h"
#include "stack/pyramid.h"

/* A layer, or one of the two ends of a group that runs. */
typedef struct {
    const Layer *layer;
    bool closes;
    int first_level; /* once no later layer looks at them, the coarser levels are left behind */
} Step;

bool step_opens(const Step *step);

/* Whether a layer that runs is complete after it. */
bool step_finishes(const Step *step);

typedef struct {
    Step steps[2 * MAX_LAYERS];
    int count;
    Pyramid pyramid;
    int first_level; /* of the first step */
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
    Keeper *keeper; /* or NULL */
    Schedule schedule;
    Terrain levels[MAX_LEVELS];
    OpenGroup groups[MAX_GROUP_DEPTH]; /* those that blend, from the outermost */
    int group_count;
    bool outside_is_known; /* each level's `outside` suits its voids */
    bool skips_simulations;
    double saved_ms; /* by clock_ms, when the state was last the same as one in the cache */
} Evaluation;

struct Resume {
    Cache *cache;
    Schedule schedule;
    uint64_t keys[2 * MAX_LAYERS]; /* of the state after each step */
    int done;                      /* how many steps the cache spares */
    Bytes state;                   /* after those, until a live device has taken it */
    bool is_tried, is_unfit;       /* what a planner's restoring of that state has shown */
};

/* How many steps the cache spares the next evaluation. */
int resume_steps(const Preset *preset);

/* A checksum does not show that an entry holds what its key promises. So while one is on trial, an
 * evaluation on a planner restores it, and the verdict then takes it or seeks an earlier one. */
bool resume_is_on_trial(const Preset *preset);
void resume_give_verdict(const Preset *preset);

/* Loads that state into level ground. */
void resume_restore(Evaluation *evaluation);

/* Frees it, once a live device has it or needs it no more. */
void resume_spend(const Evaluation *evaluation);

/* Puts the state after this step into the cache, if there is one and it is worth the write. */
void resume_offer(Evaluation *evaluation, int index);

/* After the last step: lets the runs go on that wait for this terrain. */
void resume_finish(const Evaluation *evaluation);

/* Of its steps and the content of their files, but not of this program's sources. */
uint64_t stack_digest(const Preset *preset);
