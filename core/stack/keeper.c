/* Checkpoints of a stack: after a layer, at the start of a simulation's level, and in its loop. */
#include "base/memory.h"
#include "io/checkpoint.h"
#include "stack/keeper_stack.h"
#include "stack/state_walk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BEFORE_LEVELS = -1 };

/* A position reads in decimal as the step, the level from 01, and nine digits for the loop. */
static const int64_t LEVEL_POSITIONS = 1000000000;
static const int64_t STEP_POSITIONS = 100000000000;

static const char *const CONTROL_BLOCKS[CONTROL_COUNT] = {"rain", "hardness", "uplift"};

/* What is about to be done. */
typedef struct {
    int step, level, turn;
} Point;

struct Keeper {
    CheckpointStore *store;
    char series[64];
    Evaluation *evaluation;
    Point at;
    const Terrain *before;
    float *const *controls;
    KeptArray notes[MOST_KEPT_NOTES];

    Checkpoint *checkpoint; /* until a live device has all of it */
    Point goal;             /* where that was written */
    int64_t most_position;
    bool is_returning, is_at_goal; /* the second while its level runs */
    bool is_unfit;
};

static int64_t position_of(Point point) {
    return point.step * STEP_POSITIONS + (point.level + 1) * LEVEL_POSITIONS + point.turn;
}

Keeper *keeper_open(const Device *device, const Preset *preset) {
    if (!preset->checkpoints || !device_is_live(device)) {
        return NULL;
    }
    Keeper *keeper = memory_new(1, sizeof *keeper);
    keeper->store = preset->checkpoints;
    snprintf(keeper->series, sizeof keeper->series, "terrain %016" PRIx64, stack_digest(preset));
    keeper->most_position = 2 * STEP_POSITIONS * MAX_LAYERS;
    return keeper;
}

static void checkpoint_drop(Keeper *keeper) {
    checkpoint_free(keeper->checkpoint);
    keeper->checkpoint = NULL;
}

void keeper_close(Keeper *keeper) {
    if (keeper) {
        checkpoint_drop(keeper);
        free(keeper);
    }
}

bool keeper_fetch(Keeper *keeper, int spared_steps) {
    if (!keeper) {
        return false;
    }
    keeper->checkpoint = checkpoint_load_within(
        keeper->store, keeper->series, spared_steps * STEP_POSITIONS + 1, keeper->most_position);
    if (!keeper->checkpoint) {
        return false;
    }
    const int64_t position = checkpoint_position(keeper->checkpoint);
    keeper->most_position = position - 1;
    keeper->goal = (Point){.step = (int)(position / STEP_POSITIONS),
                           .level = (int)(position % STEP_POSITIONS / LEVEL_POSITIONS) - 1,
                           .turn = (int)(position % LEVEL_POSITIONS)};
    return true;
}

bool keeper_accept(Keeper *keeper) {
    if (keeper->is_unfit) {
        checkpoint_refuse(keeper->checkpoint);
        checkpoint_drop(keeper);
    }
    return !keeper->is_unfit;
}

static void array_fill(const StateWalk *walk, const KeptArray *array) {
    Keeper *keeper = walk->context;
    Device *device = keeper->evaluation->device;
    const size_t bytes = sizeof(float) * (size_t)array->count;
    const void *block =
        array->kind == KEPT_WORDS
            ? checkpoint_sized(keeper->checkpoint, array->name, bytes)
            : checkpoint_floats(keeper->checkpoint, array->name, (size_t)array->count);
    if (!block) {
        keeper->is_unfit = true;
    } else if (array->kind == KEPT_HOST_FLOATS) {
        memcpy((void *)array->data, block, bytes);
    } else {
        device_upload(device, (void *)array->data, block, bytes);
    }
}

static StateWalk filling(Keeper *keeper) {
    return (StateWalk){.visit = array_fill, .context = keeper, .restores = true};
}

static void array_put(const StateWalk *walk, const KeptArray *array) {
    (array->kind == KEPT_HOST_FLOATS ? checkpoint_put : checkpoint_put_device)(
        walk->context, array->name, array->data, sizeof(float) * (size_t)array->count);
}

static void stack_walk(StateWalk *walk, const Keeper *keeper) {
    const bool is_within = keeper->at.level != BEFORE_LEVELS;
    const Step *steps = keeper->evaluation->schedule.steps;
    walk_evaluation(walk, keeper->evaluation, &steps[keeper->at.step - !is_within], is_within);
}

/* What a simulation that is under way adds to the state between two steps. */
static void level_walk(StateWalk *walk, const Keeper *keeper) {
    const Terrain *levels = keeper->evaluation->levels;
    const int at = keeper->at.level;
    const int cells = grid_cells(levels[at].grid);
    for (int l = 0; l < keeper->evaluation->schedule.pyramid.count; l++) {
        walk_array(
            walk, "terrain", l,
            (KeptArray){"outside", levels[l].outside, grid_cells(levels[l].grid), KEPT_FLOATS});
    }
    for (int f = FIELD_HEIGHT + 1; f < FIELD_COUNT && !levels[at].has_history; f++) {
        walk_array(walk, "terrain", at,
                   (KeptArray){FIELD_BLOCKS[f], levels[at].fields[f], cells, KEPT_FLOATS});
    }
    walk_planes(walk, "before", at, keeper->before, &levels[at]);
    for (Control c = 0; c < CONTROL_COUNT; c++) {
        walk_array(walk, "control", at,
                   (KeptArray){CONTROL_BLOCKS[c], keeper->controls[c], cells, KEPT_FLOATS});
    }
}

static void loop_walk(StateWalk *walk, const Keeper *keeper, const KeptLoop *loop) {
    for (int i = 0; i < MOST_KEPT_ARRAYS; i++) {
        walk_array(walk, "loop", keeper->at.level, loop->arrays[i]);
    }
}

static void whole_walk(StateWalk *walk, const Keeper *keeper, const KeptLoop *loop) {
    stack_walk(walk, keeper);
    if (keeper->at.level != BEFORE_LEVELS) {
        level_walk(walk, keeper);
    }
    for (int i = 0; i < MOST_KEPT_NOTES; i++) {
        walk_array(walk, "note", 0, keeper->notes[i]);
    }
    if (loop) {
        loop_walk(walk, keeper, loop);
    }
}

static void checkpoint_offer(const Keeper *keeper, const KeptLoop *loop) {
    Device *device = keeper->evaluation->device;
    if (!checkpoint_is_due(keeper->store, device)) {
        return;
    }
    StateWalk count = {0};
    whole_walk(&count, keeper, loop);
    if (!checkpoint_is_worth(keeper->store, count.bytes)) {
        return;
    }
    device_step(device, "write checkpoint");
    CheckpointWriter *writer =
        checkpoint_begin(keeper->store, device, keeper->series, position_of(keeper->at));
    whole_walk(&(StateWalk){.visit = array_put, .context = writer}, keeper, loop);
    checkpoint_end_latest(writer);
    const Step *steps = keeper->evaluation->schedule.steps;
    device_step(device, steps[keeper->at.step - (keeper->at.level == BEFORE_LEVELS)].layer->id);
}

static bool goal_is_on_the_way(const Keeper *keeper) {
    const Schedule *schedule = &keeper->evaluation->schedule;
    const Point goal = keeper->goal;
    if (goal.level == BEFORE_LEVELS) {
        return goal.turn == 0 && goal.step <= schedule->count &&
               step_finishes(&schedule->steps[goal.step - 1]);
    }
    return goal.step < schedule->count && goal.level < schedule->pyramid.count &&
           schedule->steps[goal.step].layer->runs &&
           schedule->steps[goal.step].layer->kind->simulates;
}

static void return_tell(const Keeper *keeper) {
    const Schedule *schedule = &keeper->evaluation->schedule;
    const Point goal = keeper->goal;
    if (goal.level == BEFORE_LEVELS) {
        notice("going on from a checkpoint after layer %s",
               schedule->steps[goal.step - 1].layer->id);
    } else {
        notice("going on from a checkpoint in layer %s, on level %d of %d, at step %d",
               schedule->steps[goal.step].layer->id, goal.level + 1, schedule->pyramid.count,
               goal.turn);
    }
}

/* A rehearsal keeps the checkpoint for the run that follows. */
static void goal_leave(Keeper *keeper) {
    keeper->is_unfit |= keeper->is_returning;
    keeper->is_returning = keeper->is_at_goal = false;
    if (device_is_live(keeper->evaluation->device)) {
        checkpoint_drop(keeper);
    }
}

bool keeper_begin(Keeper *keeper, Evaluation *evaluation, int *first) {
    if (!keeper) {
        return false;
    }
    keeper->evaluation = evaluation;
    keeper->at = (Point){*first, BEFORE_LEVELS, 0};
    keeper->is_unfit = keeper->checkpoint && !goal_is_on_the_way(keeper);
    if (!keeper->checkpoint || keeper->is_unfit) {
        return false;
    }
    return_tell(keeper);
    keeper->at = keeper->goal;
    *first = keeper->goal.step;
    StateWalk walk = filling(keeper);
    stack_walk(&walk, keeper);
    keeper->is_returning = keeper->goal.level != BEFORE_LEVELS;
    if (!keeper->is_returning) {
        goal_leave(keeper);
    }
    return true;
}

int keeper_level(const Keeper *keeper) {
    return keeper_returns(keeper) ? keeper->goal.level : BEFORE_LEVELS;
}

void keeper_enter_level(Keeper *keeper, int level, const Terrain *before, float *const *controls) {
    if (!keeper) {
        return;
    }
    keeper->at = (Point){keeper->at.step, level, 0};
    keeper->before = before;
    keeper->controls = controls;
    if (keeper_level(keeper) == level) {
        StateWalk walk = filling(keeper);
        level_walk(&walk, keeper);
        keeper->is_at_goal = true;
        keeper->is_returning = keeper->goal.turn > 0;
    } else {
        goal_leave(keeper);
        checkpoint_offer(keeper, NULL);
    }
}

void keeper_pass_step(Keeper *keeper) {
    if (!keeper) {
        return;
    }
    const Step *step = &keeper->evaluation->schedule.steps[keeper->at.step];
    goal_leave(keeper);
    keeper->at = (Point){keeper->at.step + 1, BEFORE_LEVELS, 0};
    memset(keeper->notes, 0, sizeof keeper->notes);
    if (step_finishes(step)) {
        checkpoint_offer(keeper, NULL);
    }
}

bool keeper_returns(const Keeper *keeper) {
    return keeper && keeper->is_returning;
}

void keeper_note(Keeper *keeper, const char *name, float *number) {
    if (!keeper) {
        return;
    }
    KeptArray *note = keeper->notes;
    while (note->data && note->data != number) {
        note++;
    }
    *note = (KeptArray){name, number, 1, KEPT_HOST_FLOATS};
    if (keeper->is_at_goal && (keeper->goal.level > 0 || keeper->goal.turn > 0)) {
        StateWalk walk = filling(keeper);
        walk_array(&walk, "note", 0, *note);
    }
}

static int loop_rejoin(Keeper *keeper, const KeptLoop *loop) {
    const int turn = keeper->goal.turn;
    StateWalk walk = filling(keeper);
    loop_walk(&walk, keeper, loop);
    keeper->is_returning = turn >= loop->steps || (loop->is_paired && turn % 2);
    goal_leave(keeper);
    return turn;
}

bool keeper_loop(Keeper *keeper, const KeptLoop *loop, int *step) {
    if (keeper_returns(keeper)) {
        *step = loop_rejoin(keeper, loop);
    } else if (keeper && *step > 0 && *step < loop->steps && !(loop->is_paired && *step % 2)) {
        keeper->at.turn = *step;
        checkpoint_offer(keeper, loop);
    }
    return *step < loop->steps;
}
