/* What gen and erode write of a terrain: its heights, perhaps with its state. */
#include "job/products.h"

#include "stack/stack.h"
#include "stack/state_file.h"

#include <stdlib.h>

/* A file for a freeze layer holds every level. */
static Terrain heights_evaluate(const Job *job, bool with_state, PlaneFile *file) {
    const Preset *preset = &job->world->preset;
    const bool keeps_levels = preset->draft.selection.keeps_levels;
    Terrain levels[MAX_LEVELS];
    const Terrain terrain = keeps_levels ? stack_evaluate_levels(job->device, preset, levels)
                                         : stack_evaluate(job->device, preset);
    file->plane_count = with_state && terrain.has_history ? FIELD_COUNT : 1;
    if (with_state && !file->tiling.columns) {
        file->extra_count =
            state_list_extras(preset, &terrain, keeps_levels ? levels : NULL, &file->extras);
    }
    return terrain;
}

bool terrain_heights_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    char *path = job_name_output(job, request->path, request->tiling, false, "height",
                                 format_suffix(request->write.format), error);
    if (!path) {
        return false;
    }
    PlaneFile file = {
        .path = path, .write = request->write, .names = FIELD_CHANNELS, .tiling = request->tiling};
    const Terrain terrain = heights_evaluate(job, request->with_state, &file);
    file.planes = terrain.fields;
    const bool written = job_write_planes(job, &terrain, &file, error);
    for (int i = 0; i < file.extra_count; i++) {
        free(file.extras[i].name);
    }
    free(file.extras);
    free(path);
    return written;
}
