/* Private checkpoints lie beside the output, and belong to its name, the shard and the frames. */
#include "checkpoints.h"

#include "base/array.h"
#include "base/memory.h"
#include "command.h"
#include "stack/file_facts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_EVERY_S = 60;

static const char *first_file(const Options *options) {
    const char *outputs[] = {options->output, options->states, options->plot};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] && !file_is_stream(outputs[i])) {
            return outputs[i];
        }
    }
    return NULL;
}

/* Of the deepest folder that has no field such as {x} or %d, with its slash. */
static int plain_folder_length(const char *pattern) {
    int length = (int)strcspn(pattern, "{%");
    while (length > 0 && pattern[length - 1] != '/') {
        length--;
    }
    return length;
}

/* Its recipe names files as seen from the folder, so the working folder does not count. */
static CheckpointStore *store_open(CheckpointOptions store, const Preset *preset) {
    char *inside = text_new("%s/checkpoint", store.folder);
    char *recipe = preset_recipe(preset, inside);
    const uint64_t facts = file_facts_within(preset, preset->draft.root);
    char *whole = facts ? text_new("%sfiles %016" PRIx64 "\n", recipe, facts) : NULL;
    store.recipe = whole ? whole : recipe;
    CheckpointStore *opened = checkpoints_open(&store);
    free(whole);
    free(recipe);
    free(inside);
    return opened;
}

static CheckpointStore *store_choose(const Options *options, const Preset *preset) {
    const JobOptions *job = &options->job;
    const char *output = first_file(options);
    const bool is_shared = options->checkpoints && *options->checkpoints;
    if (options->no_checkpoints || options->watch || job->verifies ||
        job->device.twin.kind != DEVICE_NONE || (!output && !is_shared)) {
        return NULL;
    }
    const Tolerance every_s = options->checkpoint_every_s;
    CheckpointOptions store = {.folder = options->checkpoints,
                               .every_s = every_s.given ? every_s.value : DEFAULT_EVERY_S,
                               .is_thrifty = !every_s.given,
                               .reads = job->resumes,
                               .is_shared = is_shared};
    if (is_shared) {
        return store_open(store, preset);
    }
    const bool names_folder = strcmp(job->command, BAKE_COMMAND.name) == 0;
    char *pattern = text_new("%s%s", output, names_folder ? "/" : "");
    const int length = plain_folder_length(pattern);
    char *folder = length ? text_new("%.*s", length - 1, pattern) : text_new(".");
    char *owner = text_new("%s %d/%d %d-%d", pattern + length, job->shard.index, job->shard.count,
                           options->frames.first, options->frames.last);
    store.folder = folder;
    store.owner = owner;
    CheckpointStore *opened = store_open(store, preset);
    free(owner);
    free(folder);
    free(pattern);
    return opened;
}

CheckpointStore *checkpoints_choose(const Options *options, World *world) {
    CheckpointStore *store = world->preset.checkpoints = store_choose(options, &world->preset);
    for (Cutout *cutout = world->cutouts; cutout; cutout = cutout->next) {
        cutout->preset.checkpoints = store;
    }
    const Roster *roster = &world->charter.roster;
    for (int i = 0; i < roster->cohort_count; i++) {
        Guise *guise = roster->cohorts[i].guise;
        if (guise && guise->kind == GUISE_PLANET) {
            guise->preset.checkpoints = store;
        }
    }
    return store;
}
