/* The names given here are part of the format of checkpoints. */
#include "stack/state_walk.h"

#include "base/array.h"
#include "base/memory.h"
#include "stack/layer_run.h"

#include <stdlib.h>

const char *const FIELD_BLOCKS[FIELD_COUNT] = {"height_m", "sediment_m", "snow_m",
                                               "water_m",  "wear_m",     "deposit_m"};

void walk_array(StateWalk *walk, const char *owner, int level, KeptArray array) {
    if (!array.data) {
        return;
    }
    if (walk->visit) {
        char *name = text_new("%s/%d/%s", owner, level, array.name);
        array.name = name;
        walk->visit(walk, &array);
        free(name);
    }
    walk->bytes += sizeof(float) * (size_t)array.count;
}

static void facts_walk(StateWalk *walk, const char *owner, int level, Terrain *terrain) {
    const Sea sea = terrain->grid.sea;
    float facts[] = {terrain->has_history, (float)sea.present, sea.level_m};
    walk_array(walk, owner, level, (KeptArray){"facts", facts, COUNT_OF(facts), KEPT_HOST_FLOATS});
    if (walk->restores) {
        terrain->has_history = facts[0] != 0;
        terrain->grid.sea = (Sea){facts[1] != 0, facts[2]};
    }
}

void walk_planes(StateWalk *walk, const char *owner, int level, const Terrain *terrain,
                 const Terrain *other) {
    const int cells = grid_cells(terrain->grid);
    for (int f = 0; f < (terrain->has_history ? FIELD_COUNT : 1); f++) {
        if (!other || terrain->fields[f] != other->fields[f]) {
            walk_array(walk, owner, level,
                       (KeptArray){FIELD_BLOCKS[f], terrain->fields[f], cells, KEPT_FLOATS});
        }
    }
    walk_array(walk, owner, level, (KeptArray){"valid", terrain->valid, cells, KEPT_FLOATS});
}

/* In the order of the stack, since their slots depend on later masks. */
static void snapshots_walk(StateWalk *walk, const Evaluation *evaluation, const Step *last,
                           bool is_within, int l) {
    const Terrain *level = &evaluation->levels[l];
    for (const Step *step = evaluation->schedule.steps; step <= last; step++) {
        const bool has_height = !step_opens(step) && !(is_within && step == last);
        for (SnapshotOf of = SNAPSHOT_HEIGHT; of <= SNAPSHOT_CHANGE; of++) {
            const int slot = preset_snapshot_slot(evaluation->preset, step->layer, of);
            if (slot >= 0 && (of == SNAPSHOT_HEIGHT ? has_height : !step->closes)) {
                walk_array(walk, of == SNAPSHOT_HEIGHT ? "height of" : "change of", l,
                           (KeptArray){step->layer->id, terrain_snapshot(level, slot),
                                       grid_cells(level->grid), KEPT_FLOATS});
            }
        }
    }
}

static void groups_reopen(Evaluation *evaluation, const Step *last) {
    for (const Step *step = evaluation->schedule.steps; step <= last; step++) {
        if (step_opens(step) && layer_blends(step->layer)) {
            evaluation->groups[evaluation->group_count++].layer = step->layer;
        }
        evaluation->group_count -= step->closes && layer_blends(step->layer);
    }
}

static void group_walk(StateWalk *walk, Evaluation *evaluation, OpenGroup *group, int first_level) {
    char *owner = text_new("before %s", group->layer->id);
    group->mark = walk->restores ? device_mark(evaluation->device) : group->mark;
    for (int l = first_level; l < evaluation->schedule.pyramid.count; l++) {
        Terrain *before = &group->before[l];
        *before = walk->restores ? evaluation->levels[l] : *before;
        facts_walk(walk, owner, l, before);
        if (walk->restores) {
            *before = terrain_keep(evaluation->device, before, layer_changes(group->layer));
        }
        walk_planes(walk, owner, l, before, &evaluation->levels[l]);
    }
    free(owner);
}

void walk_evaluation(StateWalk *walk, Evaluation *evaluation, const Step *last, bool is_within) {
    if (walk->restores) {
        groups_reopen(evaluation, last);
    }
    for (int g = 0; g < evaluation->group_count; g++) {
        group_walk(walk, evaluation, &evaluation->groups[g], last->first_level);
    }
    for (int l = last->first_level; l < evaluation->schedule.pyramid.count; l++) {
        facts_walk(walk, "terrain", l, &evaluation->levels[l]);
        walk_planes(walk, "terrain", l, &evaluation->levels[l], NULL);
        snapshots_walk(walk, evaluation, last, is_within, l);
    }
}
