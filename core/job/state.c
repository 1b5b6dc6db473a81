/* Evaluates the stack, and writes a state file. */
#include "job/state.h"

#include "stack/stack.h"
#include "stack/state_file.h"

#include <stdlib.h>

bool state_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    const Preset *preset = &job->world->preset;
    const bool keeps_levels = preset->draft.selection.keeps_levels;
    Terrain levels[MAX_LEVELS];
    const Terrain terrain = keeps_levels ? stack_evaluate_levels(job->device, preset, levels)
                                         : stack_evaluate(job->device, preset);
    Plane *extras;
    const int extra_count =
        state_list_extras(preset, &terrain, keeps_levels ? levels : NULL, &extras);
    const Sheet sheet = {.path = request->path,
                         .write = request->write,
                         .plane_count = terrain.has_history ? FIELD_COUNT : 1,
                         .names = FIELD_CHANNELS,
                         .planes = terrain.fields,
                         .extras = extras,
                         .extra_count = extra_count};
    const bool written = job_write_planes(job, &terrain, &sheet, error);
    for (int i = 0; i < extra_count; i++) {
        free(extras[i].name);
    }
    free(extras);
    return written;
}
