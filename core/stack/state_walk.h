/* One walk over an evaluation's arrays measures, saves, checks or restores them, for the cache and
 * for checkpoints, so that all of those agree. For the files of this folder alone. */
#pragma once
#include "stack/evaluation.h"
#include "stack/keeper.h"

typedef struct StateWalk StateWalk;

struct StateWalk {
    /* Takes or fills one array, under its whole name. NULL only counts. */
    void (*visit)(const StateWalk *walk, const KeptArray *array);
    void *context;
    bool restores;
    size_t bytes; /* of the arrays so far */
};

/* `owner` is the first part of its name, and the level the next. */
void walk_array(StateWalk *walk, const char *owner, int level, KeptArray array);

/* The planes that it does not share with `other`, which may be NULL. */
void walk_planes(StateWalk *walk, const char *owner, int level, const Terrain *terrain,
                 const Terrain *other);

/* The state after the step `last`, or `is_within` it. To restore, it must start from level ground,
 * and opens the groups. */
void walk_evaluation(StateWalk *walk, Evaluation *evaluation, const Step *last, bool is_within);

extern const char *const FIELD_BLOCKS[FIELD_COUNT];
