/* A step's key covers all that its state depends on, and as little else as it can. */
#include "base/digest.h"
#include "base/memory.h"
#include "base/version.h"
#include "stack/evaluation.h"
#include "stack/file_facts.h"
#include "stack/group.h"
#include "stack/layer_run.h"
#include "stack/mask_tree.h"
#include "stack/resume.h"

#include <stdlib.h>
#include <string.h>

static uint64_t ground_digest(const Schedule *schedule, const Preset *preset) {
    uint64_t digest = digest_text(0, SOURCES_HASH);
    digest = digest_join(digest_join(digest, preset->settings.seed), schedule->with_voids);
    return digest_bytes(digest, schedule->pyramid.levels,
                        sizeof(Grid) * (size_t)schedule->pyramid.count);
}

static uint64_t layer_digest(uint64_t digest, const Preset *preset, const Layer *layer) {
    const char *counted[3 + CONTROL_COUNT + MAX_LAYER_FILES] = {"layers", "mask"};
    int count = 2;
    digest = digest_join(digest, layer->where ? layer->where->digest : 0);
    for (Control c = 0; c < CONTROL_COUNT; c++) {
        counted[count++] = CONTROL_PARAMS[c].name;
        digest = digest_join(digest, layer->controls[c] ? layer->controls[c]->digest : 0);
    }
    for (int f = 0; f < MAX_LAYER_FILES; f++) {
        if (layer->files[f].file) {
            counted[count++] = layer->kind->files[f].key;
        }
    }
    const uint64_t facts = file_facts_within(preset, layer->node);
    return digest_json(facts ? digest_join(digest, facts) : digest, layer->node, counted);
}

/* A group's mask and opacity count only at its end, so a change to them spares its layers. */
static uint64_t step_digest(uint64_t digest, const Preset *preset, const Step *step) {
    const Layer *layer = step->layer;
    for (SnapshotOf of = SNAPSHOT_HEIGHT; of <= SNAPSHOT_CHANGE; of++) {
        const int slot = preset_snapshot_slot(preset, layer, of);
        if (slot >= 0) {
            const char *plane_name = preset->snapshots[slot].plane_name;
            digest = digest_text(digest_join(digest, of), plane_name ? plane_name : "");
            digest = digest_text(digest, layer->id);
        }
    }
    if (step_opens(step)) {
        digest = digest_join(digest, ((const Group *)layer->params)->start);
        return digest_join(digest, layer_blends(layer) ? layer_changes(layer) : 0);
    }
    return layer->runs ? layer_digest(digest, preset, layer) : digest;
}

uint64_t stack_digest(const Preset *preset) {
    Schedule *schedule = memory_new(1, sizeof *schedule);
    schedule_make(schedule, preset);
    uint64_t digest = 0;
    for (const Step *step = schedule->steps; step < schedule->steps + schedule->count; step++) {
        digest = digest_join(step_digest(digest, preset, step), (uint64_t)step->first_level);
    }
    free(schedule);
    return digest;
}

void preset_resume(Preset *preset, Cache *cache) {
    Resume *resume = preset->resume = memory_new(1, sizeof *resume);
    resume->cache = cache;
    const Schedule *schedule = &resume->schedule;
    schedule_make(&resume->schedule, preset);
    uint64_t digest = ground_digest(schedule, preset);
    for (int i = 0; i < schedule->count; i++) {
        digest = step_digest(digest, preset, &schedule->steps[i]);
        resume->keys[i] = digest_join(digest, (uint64_t)schedule->steps[i].first_level);
    }
    preset_resume_again(preset);
}

static void state_seek(Resume *resume, int most_steps) {
    resume->is_tried = resume->is_unfit = false;
    for (resume->done = most_steps; resume->done > 0; resume->done--) {
        if (step_finishes(&resume->schedule.steps[resume->done - 1]) &&
            cache_find(resume->cache, resume->keys[resume->done - 1], &resume->state)) {
            break;
        }
    }
}

void preset_resume_again(const Preset *preset) {
    if (preset->resume) {
        state_seek(preset->resume, preset->resume->schedule.count);
    }
}

bool resume_is_on_trial(const Preset *preset) {
    return resume_steps(preset) > 0 && !preset->resume->is_tried;
}

void resume_give_verdict(const Preset *preset) {
    Resume *resume = preset->resume;
    resume->is_tried = true;
    if (resume->is_unfit) {
        notice("the cache's entry for layer %s does not fit it, and is made anew",
               resume->schedule.steps[resume->done - 1].layer->id);
        state_seek(resume, resume->done - 1);
    }
}

bool preset_await_builder(const Preset *preset) {
    const Resume *resume = preset->resume;
    if (!resume) {
        return false;
    }
    const Schedule *schedule = &resume->schedule;
    int last = -1;
    size_t planes = 1;
    for (int i = 0; i < schedule->count; i++) {
        if (step_finishes(&schedule->steps[i])) {
            last = i;
            planes = schedule->steps[i].layer->kind->simulates ? FIELD_COUNT : planes;
        }
    }
    if (last < resume->done) {
        return false;
    }
    const size_t cells = (size_t)grid_cells(schedule->pyramid.levels[schedule->pyramid.count - 1]);
    cache_claim(resume->cache, resume->keys[last], sizeof(float) * planes * cells);
    for (int i = resume->done; i <= last; i++) {
        if (cache_has_file(resume->cache, resume->keys[i])) {
            preset_resume_again(preset);
            return true;
        }
    }
    return false;
}

bool preset_has_cached(const Preset *preset, const char *id) {
    for (int i = 0; preset->resume && i < preset->resume->done; i++) {
        const Step *step = &preset->resume->schedule.steps[i];
        if (step_finishes(step) && strcmp(step->layer->id, id) == 0) {
            return true;
        }
    }
    return false;
}
