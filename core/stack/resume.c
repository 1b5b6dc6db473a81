/* One walk over an evaluation's planes measures, saves or restores them, so that the three agree.
 */
#include "base/clock.h"
#include "base/memory.h"
#include "stack/evaluation.h"
#include "stack/layer_run.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 22 };

/* With neither a writer nor a source, it only counts. */
typedef struct {
    Device *device;
    CacheWriter *writer;
    void *piece; /* of a plane, on its way to the writer */
    const unsigned char *source;
    size_t bytes;
} Walk;

static void plane_walk(Walk *walk, float *plane, Grid grid) {
    const size_t size = sizeof(float) * (size_t)grid_cells(grid);
    if (walk->source) {
        device_upload(walk->device, plane, walk->source + walk->bytes, size);
    }
    for (size_t at = 0; walk->writer && at < size; at += PIECE_BYTES) {
        const size_t piece_size = size - at < PIECE_BYTES ? size - at : PIECE_BYTES;
        device_download(walk->device, walk->piece, (const char *)plane + at, piece_size);
        if (device_is_live(walk->device)) {
            cache_write(walk->writer, walk->piece, piece_size);
        }
    }
    walk->bytes += size;
}

static void facts_walk(Walk *walk, Terrain *terrain) {
    struct {
        int has_history;
        Sea sea;
    } facts = {terrain->has_history, terrain->grid.sea};
    if (walk->source) {
        memcpy(&facts, walk->source + walk->bytes, sizeof facts);
        terrain->has_history = facts.has_history;
        terrain->grid.sea = facts.sea;
    } else if (walk->writer) {
        cache_write(walk->writer, &facts, sizeof facts);
    }
    walk->bytes += sizeof facts;
}

/* Leaves out those that it shares with `other`. */
static void fields_walk(Walk *walk, const Terrain *terrain, const Terrain *other) {
    for (int f = 0; f < (terrain->has_history ? FIELD_COUNT : 1); f++) {
        if (!other || terrain->fields[f] != other->fields[f]) {
            plane_walk(walk, terrain->fields[f], terrain->grid);
        }
    }
    if (terrain->valid) {
        plane_walk(walk, terrain->valid, terrain->grid);
    }
}

/* In the order of the stack, since their slots depend on later masks. */
static void snapshots_walk(Walk *walk, const Evaluation *evaluation, const Step *last,
                           const Terrain *level) {
    for (const Step *step = evaluation->schedule.steps; step <= last; step++) {
        for (SnapshotOf of = SNAPSHOT_HEIGHT; of <= SNAPSHOT_CHANGE; of++) {
            const int slot = preset_snapshot_slot(evaluation->preset, step->layer, of);
            if (slot >= 0 && (of == SNAPSHOT_HEIGHT ? !step_opens(step) : !step->closes)) {
                plane_walk(walk, terrain_snapshot(level, slot), level->grid);
            }
        }
    }
}

static void evaluation_walk(Walk *walk, Evaluation *evaluation, const Step *last) {
    const int level_count = evaluation->schedule.pyramid.count;
    for (int g = 0; g < evaluation->group_count; g++) {
        OpenGroup *group = &evaluation->groups[g];
        group->mark = walk->source ? device_mark(walk->device) : group->mark;
        for (int l = last->first_level; l < level_count; l++) {
            Terrain *before = &group->before[l];
            *before = walk->source ? evaluation->levels[l] : *before;
            facts_walk(walk, before);
            if (walk->source) {
                *before = terrain_keep(walk->device, before, layer_changes(group->layer));
            }
            fields_walk(walk, before, &evaluation->levels[l]);
        }
    }
    for (int l = last->first_level; l < level_count; l++) {
        facts_walk(walk, &evaluation->levels[l]);
        fields_walk(walk, &evaluation->levels[l], NULL);
        snapshots_walk(walk, evaluation, last, &evaluation->levels[l]);
    }
}

int resume_restore(Evaluation *evaluation) {
    const Resume *resume = evaluation->preset->resume;
    Device *device = evaluation->device;
    const int done = resume ? resume->done : 0;
    const Step *steps = evaluation->schedule.steps;
    for (const Step *step = steps; step < steps + done; step++) {
        if (step_opens(step) && layer_blends(step->layer)) {
            evaluation->groups[evaluation->group_count++].layer = step->layer;
        }
        evaluation->group_count -= step->closes && layer_blends(step->layer);
    }
    if (done > 0) {
        evaluation_walk(&(Walk){.device = device, .source = resume->state.data}, evaluation,
                        &steps[done - 1]);
    }
    if (done > 0 && device_is_live(device)) {
        cache_return(resume->cache);
    }
    for (const Step *step = steps; step < steps + done; step++) {
        if (step->layer->runs) {
            device_step(device, step->layer->id);
        }
    }
    evaluation->saved_ms = clock_ms();
    return done;
}

void resume_offer(Evaluation *evaluation, int index) {
    const Resume *resume = evaluation->preset->resume;
    Device *device = evaluation->device;
    const Step *step = &evaluation->schedule.steps[index];
    if (!resume || !step_finishes(step) || !device_is_live(device)) {
        return;
    }
    /* This waits for the layer's launches, so that the clock tells what they cost. */
    device_step(device, step->layer->id);
    Walk walk = {.device = device};
    evaluation_walk(&walk, evaluation, step);
    walk.writer = cache_begin(resume->cache, resume->keys[index], walk.bytes,
                              clock_ms() - evaluation->saved_ms);
    if (walk.writer) {
        device_step(device, "write cache");
        walk.piece = memory_new(PIECE_BYTES, 1);
        evaluation_walk(&walk, evaluation, step);
        cache_end(walk.writer);
        free(walk.piece);
        evaluation->saved_ms = clock_ms();
    }
}
