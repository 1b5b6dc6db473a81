/* An entry of the cache is an evaluation's arrays, one after another. */
#include "base/clock.h"
#include "base/memory.h"
#include "io/checkpoint.h"
#include "stack/state_walk.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 22 };

typedef struct {
    Device *device;
    Resume *source;
    CacheWriter *writer;
    void *piece; /* of a plane, on its way to the writer */
} StateTransfer;

static void array_fill(const StateWalk *walk, const KeptArray *array) {
    const StateTransfer *transfer = walk->context;
    Resume *resume = transfer->source;
    const size_t size = sizeof(float) * (size_t)array->count;
    const void *stored =
        walk->bytes + size <= resume->state.size ? resume->state.data + walk->bytes : NULL;
    if (!stored || (!resume->is_tried && !kept_floats_are_sound(stored, (size_t)array->count))) {
        resume->is_unfit = true;
    } else if (array->kind == KEPT_HOST_FLOATS) {
        memcpy((void *)array->data, stored, size);
    } else {
        device_upload(transfer->device, (void *)array->data, stored, size);
    }
}

static void array_write(const StateWalk *walk, const KeptArray *array) {
    const StateTransfer *transfer = walk->context;
    const size_t size = sizeof(float) * (size_t)array->count;
    if (array->kind == KEPT_HOST_FLOATS) {
        cache_write(transfer->writer, array->data, size);
        return;
    }
    for (size_t at = 0; at < size; at += PIECE_BYTES) {
        const size_t piece_size = size - at < PIECE_BYTES ? size - at : PIECE_BYTES;
        device_download(transfer->device, transfer->piece, (const char *)array->data + at,
                        piece_size);
        if (device_is_live(transfer->device)) {
            cache_write(transfer->writer, transfer->piece, piece_size);
        }
    }
}

int resume_steps(const Preset *preset) {
    return preset->resume ? preset->resume->done : 0;
}

void resume_restore(Evaluation *evaluation) {
    Resume *resume = evaluation->preset->resume;
    if (resume && resume->done > 0) {
        StateTransfer transfer = {.device = evaluation->device, .source = resume};
        StateWalk walk = {.visit = array_fill, .context = &transfer, .restores = true};
        walk_evaluation(&walk, evaluation, &evaluation->schedule.steps[resume->done - 1], false);
        resume->is_unfit |= walk.bytes != resume->state.size;
    }
}

void resume_spend(const Evaluation *evaluation) {
    const Resume *resume = evaluation->preset->resume;
    if (resume && device_is_live(evaluation->device)) {
        cache_return(resume->cache);
    }
}

void resume_offer(Evaluation *evaluation, int index) {
    const Resume *resume = evaluation->preset->resume;
    Device *device = evaluation->device;
    const Step *step = &evaluation->schedule.steps[index];
    if (!resume || !step_finishes(step) || !device_is_live(device) ||
        checkpoints_are_foreign(evaluation->preset->checkpoints)) {
        return;
    }
    /* This waits for the layer's launches, so that the clock tells what they cost. */
    device_step(device, step->layer->id);
    StateWalk count = {0};
    walk_evaluation(&count, evaluation, step, false);
    StateTransfer transfer = {.device = device,
                              .writer = cache_begin(resume->cache, resume->keys[index], count.bytes,
                                                    clock_ms() - evaluation->saved_ms)};
    if (transfer.writer) {
        device_step(device, "write cache");
        transfer.piece = memory_new(PIECE_BYTES, 1);
        walk_evaluation(&(StateWalk){.visit = array_write, .context = &transfer}, evaluation, step,
                        false);
        cache_end(transfer.writer);
        free(transfer.piece);
        evaluation->saved_ms = clock_ms();
    }
}

void resume_finish(const Evaluation *evaluation) {
    const Resume *resume = evaluation->preset->resume;
    if (resume && device_is_live(evaluation->device)) {
        cache_release(resume->cache, true);
    }
}
