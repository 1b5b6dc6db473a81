/* Each layer runs on every level before the next layer starts. A simulation then finds its coarser
 * result in the pyramid itself, and memory does not grow with the number of layers. */
#include "stack/stack.h"

#include "base/clock.h"
#include "base/memory.h"
#include "grid/field.h"
#include "grid/voids.h"
#include "stack/evaluation.h"
#include "stack/finish.h"
#include "stack/group.h"
#include "stack/keeper_stack.h"
#include "stack/layer_run.h"
#include "stack/state_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A change is first the height before the layer, and then what the layer added to that. */
static void snapshots_take(const Evaluation *evaluation, const Step *step, bool finished) {
    const Preset *preset = evaluation->preset;
    for (int slot = 0; slot < preset->snapshot_count; slot++) {
        const Snapshot *snapshot = &preset->snapshots[slot];
        for (int l = step->first_level;
             l < evaluation->schedule.pyramid.count && snapshot->layer == step->layer; l++) {
            const Terrain *level = &evaluation->levels[l];
            const float *height_m = level->fields[FIELD_HEIGHT];
            float *plane = terrain_snapshot(level, slot);
            const int cells = grid_cells(level->grid);
            if (snapshot->file) {
                if (finished) {
                    snapshot_import(evaluation->device, snapshot, plane, level->grid);
                }
            } else if (finished == (snapshot->of == SNAPSHOT_HEIGHT)) {
                device_copy(evaluation->device, plane, height_m, cells);
            } else if (finished) {
                field_add(evaluation->device, plane, height_m, -1, plane, NO_LEAST, cells);
            }
        }
    }
}

static void group_open(Evaluation *evaluation, const Step *step) {
    Device *device = evaluation->device;
    const Layer *layer = step->layer;
    OpenGroup *group = layer_blends(layer) ? &evaluation->groups[evaluation->group_count++] : NULL;
    if (group) {
        *group = (OpenGroup){.layer = layer, .mark = device_mark(device)};
    }
    for (int l = step->first_level; l < evaluation->schedule.pyramid.count; l++) {
        if (group) {
            group->before[l] = terrain_keep(device, &evaluation->levels[l], layer_changes(layer));
        }
        if (((const Group *)layer->params)->start == START_LEVEL) {
            terrain_clear(device, &evaluation->levels[l]);
        }
    }
}

static void group_close(Evaluation *evaluation, const Step *step) {
    if (layer_blends(step->layer)) {
        const OpenGroup *group = &evaluation->groups[--evaluation->group_count];
        for (int l = step->first_level; l < evaluation->schedule.pyramid.count; l++) {
            layer_join(evaluation->device, step->layer, &group->before[l], &evaluation->levels[l]);
        }
        device_release(evaluation->device, group->mark);
    }
}

/* Only a simulation is sure to leave the voids where they are. */
static void voids_prepare(Evaluation *evaluation, const Step *step) {
    for (int l = step->first_level; l < evaluation->schedule.pyramid.count; l++) {
        Terrain *level = &evaluation->levels[l];
        level->is_bridged = false;
        if (level->valid && !evaluation->outside_is_known) {
            voids_find_outside(evaluation->device, level->outside, level->valid, level->grid);
        }
    }
    evaluation->outside_is_known = step->layer->kind->simulates;
}

static void step_complete(Evaluation *evaluation, const Step *step) {
    const Layer *layer = step->layer;
    if (layer->runs && !(layer->kind->simulates && evaluation->skips_simulations)) {
        layer_run(evaluation->device, layer, evaluation->preset->settings.seed,
                  &evaluation->levels[step->first_level],
                  evaluation->schedule.pyramid.count - step->first_level, evaluation->keeper);
    }
    snapshots_take(evaluation, step, true);
}

static void step_take(Evaluation *evaluation, const Step *step) {
    Device *device = evaluation->device;
    const Layer *layer = step->layer;
    const Terrain *levels = &evaluation->levels[step->first_level];
    if (keeper_returns(evaluation->keeper)) {
        device_step(device, layer->id);
        evaluation->outside_is_known = true;
        step_complete(evaluation, step);
        return;
    }
    if (layer->runs) {
        device_step(device, layer->id);
        voids_prepare(evaluation, step);
    }
    if (step->closes) {
        group_close(evaluation, step);
        snapshots_take(evaluation, step, true);
        return;
    }
    if (layer->runs && device_is_live(device) && !evaluation->skips_simulations) {
        layer_check_masks(layer, levels);
    }
    snapshots_take(evaluation, step, false);
    if (step_opens(step)) {
        group_open(evaluation, step);
    } else {
        step_complete(evaluation, step);
    }
}

static Snapshots snapshots_new(const Evaluation *evaluation, Grid grid) {
    const size_t count = (size_t)evaluation->preset->snapshot_count * (size_t)grid_cells(grid);
    return (Snapshots){count ? DEVICE_NEW(evaluation->device, float, count) : NULL, grid};
}

/* The result is the top level itself, unless it is to be reduced from that. */
static void levels_start(Evaluation *evaluation, const Terrain *result) {
    const Schedule *schedule = &evaluation->schedule;
    const int top = schedule->pyramid.count - 1;
    for (int l = schedule->first_level; l <= top; l++) {
        const Grid grid = schedule->pyramid.levels[l];
        Terrain *level = &evaluation->levels[l];
        *level = l == top && grid_cells(grid) == grid_cells(result->grid)
                     ? *result
                     : terrain_new(evaluation->device, grid, schedule->with_voids);
        level->snapshots = l == top ? result->snapshots : snapshots_new(evaluation, grid);
    }
}

static void result_take(Device *device, Terrain *result, const Terrain *top) {
    if (result->fields[FIELD_HEIGHT] != top->fields[FIELD_HEIGHT]) {
        for (int f = 0; f < FIELD_COUNT; f++) {
            field_resample(device, result->fields[f], result->grid, top->fields[f], top->grid);
        }
        if (result->valid) {
            field_resample(device, result->valid, result->grid, top->valid, top->grid);
        }
    }
    result->is_bridged = top->is_bridged && result->valid == top->valid;
    result->has_history = top->has_history;
    result->grid.sea = top->grid.sea;
}

static Terrain result_finish(Device *device, const Preset *preset, const Terrain *ground) {
    if (!ground->valid && !preset_is_framed(preset)) {
        return *ground;
    }
    device_step(device, "finish");
    Terrain result = preset_is_framed(preset) ? finish_frame(device, preset, ground) : *ground;
    if (result.valid) {
        finish_voids(device, &result);
    }
    if (preset->settings.fill_voids) {
        result.valid = result.outside = NULL;
    }
    return result;
}

/* From a checkpoint, or else from the cache. Returns the step to go on with. */
static int state_restore(Evaluation *evaluation) {
    const int cached = resume_steps(evaluation->preset);
    int first = cached;
    const bool is_kept = keeper_begin(evaluation->keeper, evaluation, &first);
    if (!is_kept) {
        resume_restore(evaluation);
    }
    resume_spend(evaluation);
    for (int i = 0; i < first; i++) {
        if (evaluation->schedule.steps[i].layer->runs) {
            device_step(evaluation->device, evaluation->schedule.steps[i].layer->id);
        }
    }
    /* What a checkpoint holds was costly, however little is left to do. */
    evaluation->saved_ms = is_kept ? -HUGE_VAL : clock_ms();
    if (is_kept && !keeper_returns(evaluation->keeper)) {
        resume_offer(evaluation, first - 1);
    }
    return first;
}

static Terrain evaluate(Device *device, const Preset *preset, Terrain *levels, bool simulated,
                        Keeper *keeper) {
    Evaluation *evaluation = memory_new(1, sizeof *evaluation);
    evaluation->device = device;
    evaluation->preset = preset;
    evaluation->keeper = keeper;
    evaluation->skips_simulations = !simulated;
    const Schedule *schedule = &evaluation->schedule;
    schedule_make(&evaluation->schedule, preset);
    const int top = schedule->pyramid.count - 1;

    device_step(device, "start");
    Terrain result = terrain_new(device, schedule->pyramid.output, schedule->with_voids);
    result.snapshots = snapshots_new(evaluation, schedule->pyramid.levels[top]);
    const int mark = device_mark(device);
    levels_start(evaluation, &result);
    const int first = simulated ? state_restore(evaluation) : 0;
    evaluation->outside_is_known = first == 0; /* new levels have no voids */
    for (int i = first; i < schedule->count; i++) {
        step_take(evaluation, &schedule->steps[i]);
        if (simulated) {
            resume_offer(evaluation, i);
        }
        keeper_pass_step(keeper);
    }
    if (simulated) {
        resume_finish(evaluation);
    }
    result_take(device, &result, &evaluation->levels[top]);
    if (levels) {
        memcpy(levels, evaluation->levels, sizeof evaluation->levels);
    } else {
        device_release(device, mark);
    }
    free(evaluation);
    return result;
}

static double work_plan_ns(const Preset *preset, Keeper *keeper) {
    Device *planner = device_open_planner();
    const bool was_muted = notice_mute(true);
    evaluate(planner, preset, NULL, true, keeper);
    notice_mute(was_muted);
    const double work_ns = device_record(planner).used.work_ns;
    device_close(planner);
    return work_ns;
}

/* A checkpoint is first tried on a planner, so that one which does not fit spoils nothing. */
static Terrain evaluate_kept(Device *device, const Preset *preset, Terrain *levels) {
    while (resume_is_on_trial(preset)) {
        work_plan_ns(preset, NULL);
        resume_give_verdict(preset);
    }
    Keeper *keeper = keeper_open(device, preset);
    while (keeper_fetch(keeper, resume_steps(preset))) {
        const double left_ns = work_plan_ns(preset, keeper);
        if (keeper_accept(keeper)) {
            device_plan_more(device, work_plan_ns(preset, NULL) - left_ns);
            break;
        }
    }
    const Terrain terrain = evaluate(device, preset, levels, true, keeper);
    keeper_close(keeper);
    return terrain;
}

/* A freeze must find the voids as the next layer would have, so they stay unfinished. */
Terrain stack_evaluate_levels(Device *device, const Preset *preset, Terrain *levels) {
    return evaluate_kept(device, preset, levels);
}

Terrain stack_evaluate(Device *device, const Preset *preset) {
    const Terrain ground = evaluate_kept(device, preset, NULL);
    return result_finish(device, preset, &ground);
}

Terrain stack_evaluate_uneroded(Device *device, const Preset *preset) {
    Terrain ground = evaluate(device, preset, NULL, false, NULL);
    if (ground.has_history) {
        float *const *fields = ground.fields;
        float *height_m = fields[FIELD_HEIGHT];
        const int cells = grid_cells(ground.grid);
        field_add(device, height_m, height_m, 1, fields[FIELD_WEAR], NO_LEAST, cells);
        field_add(device, height_m, height_m, -1, fields[FIELD_DEPOSIT], NO_LEAST, cells);
        for (int f = FIELD_HEIGHT + 1; f < FIELD_COUNT; f++) {
            field_fill(device, fields[f], 0, cells);
        }
        ground.has_history = ground.is_bridged = false;
    }
    return result_finish(device, preset, &ground);
}
