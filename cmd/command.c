/* What the subcommands share. */
#include "command.h"

#include "base/clock.h"
#include "base/path.h"
#include "checkpoints.h"
#include "events.h"
#include "stack/cache.h"
#include "terminal.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_CACHE_MB = 4096 };

const Command *const COMMANDS[] = {&GEN_COMMAND,   &ERODE_COMMAND,   &BAKE_COMMAND, &RENDER_COMMAND,
                                   &ORBIT_COMMAND, &INFO_COMMAND,    &DIFF_COMMAND, &MERGE_COMMAND,
                                   &BENCH_COMMAND, &PRESETS_COMMAND, &HELP_COMMAND, NULL};

bool command_takes(const Command *command, const Flag *flag) {
    return flag->groups & (command->flags | FLAGS_ALWAYS);
}

bool command_has_output(const Options *options, Error *error) {
    const JobOptions *job = &options->job;
    if (!options->output) {
        return FAIL_INPUT(error, "%s needs -o and a place to write; see tellus help %s",
                          job->command, job->command);
    }
    if (path_is_standard(options->output) + path_is_standard(job->report_path) +
            path_is_standard(job->preset_path) >
        1) {
        return FAIL_INPUT(error,
                          "only one of -o, --report and --save-preset can be standard output");
    }
    for (int i = 0; i < options->word_count; i++) {
        if (job->report_path && !path_is_standard(job->report_path) &&
            path_same(job->report_path, options->words[i])) {
            return FAIL_INPUT(error, "%s: the report would replace the input", job->report_path);
        }
    }
    if (options->world.tiling.abut && !options->world.tiling.columns) {
        return FAIL_INPUT(error, "--abut needs --tiles");
    }
    return !path_is_standard(options->output) || !isatty(STDOUT_FILENO) ||
           FAIL_INPUT(error, "-o - writes binary data; send it to a pipe or a file");
}

/* A twin check must launch every kernel, so it takes nothing from a cache. */
static bool cache_choose(const Options *options, Cache **cache, Error *error) {
    const char *folder = options->cache ? options->cache : getenv("TELLUS_CACHE");
    folder = folder && *folder ? folder : NULL;
    *cache = NULL;
    if (options->no_cache || options->job.verifies ||
        options->job.device.twin.kind != DEVICE_NONE || (!folder && !options->watch)) {
        return true;
    }
    if (!options->cache && !folder_check("TELLUS_CACHE", folder, error)) {
        return false;
    }
    int cap_mb = options->cache_mb ? options->cache_mb : DEFAULT_CACHE_MB;
    const char *cap = getenv("TELLUS_CACHE_MB");
    if (!options->cache_mb && cap && *cap &&
        !count_parse("TELLUS_CACHE_MB", cap, MAX_CACHE_MB, &cap_mb, error)) {
        return false;
    }
    *cache = cache_open(&(CacheOptions){folder, options->watch, (size_t)cap_mb << 20});
    return true;
}

static bool build(const Options *options, Cache *cache, JobWork *work, const void *request,
                  Error *error) {
    World world;
    const bool loaded = world_load(&world, &options->world, error);
    const bool is_cached =
        loaded && cache && world.kind->take_cache && world.kind->take_cache(&world, cache);
    if (loaded && cache && options->cache && !is_cached) {
        notice("--cache keeps nothing of this %s; it serves terrains, and the erosion of planets",
               world.kind->name);
    }
    CheckpointStore *checkpoints = loaded ? checkpoints_choose(options, &world) : NULL;
    const bool done = loaded && job_run(&world, &options->job, work, request, error);
    cache_release(cache, false);
    checkpoints_close(checkpoints, done);
    world_free(&world);
    return done;
}

/* Only a signal ends this. */
static void build_at_each_save(Options *options, Cache *cache, JobWork *work, const void *request) {
    for (;; options->job.began_ms = clock_ms()) {
        Error error = {0};
        terminal_restart_progress();
        if (build(options, cache, work, request, &error)) {
            notice("wrote %s in %.2f s; waiting for a change", options->output,
                   (clock_ms() - options->job.began_ms) / 1000);
        } else {
            terminal_complain(error.message);
        }
        watch_wait();
    }
}

static void listeners_choose(Options *options) {
    JobOptions *job = &options->job;
    job->device.progress = options->quiet ? NULL : terminal_progress;
    if (events_are_on()) {
        job->device.progress = event_progress;
        job->begins = event_device;
        job->listener.output = event_output;
    }
}

static bool writes_a_stream(const Options *options) {
    return options->world.volume.probe || file_is_stream(options->output) ||
           (options->states && file_is_stream(options->states)) ||
           (options->plot && file_is_stream(options->plot));
}

static bool resuming_check(const Options *options, Error *error) {
    const JobOptions *job = &options->job;
    const char *flag = job->verifies ? "--verify" : job->resumes ? "--resume" : NULL;
    if (options->watch && (flag || job->shard.count)) {
        return FAIL_INPUT(error, "--watch builds everything at each save; leave out %s",
                          flag ? flag : "--shard");
    }
    return !flag || !writes_a_stream(options) ||
           FAIL_INPUT(error,
                      "%s looks at the files that a run has left, and a stream leaves "
                      "none; name files to write",
                      flag);
}

int command_build(Options *options, JobWork *work, const void *request, Error *error) {
    options->world.inputs = options->words;
    options->world.input_count = options->word_count;
    options->world.threads = options->job.device.threads;
    options->world.device = options->job.verifies ? NULL : &options->job.device;
    options->world.is_unseen = !options->draws;
    options->job.output = options->output;
    listeners_choose(options);
    if (!resuming_check(options, error)) {
        return ERROR_INPUT;
    }
    Cache *cache;
    if ((options->watch && !watch_begin(options, error)) || !cache_choose(options, &cache, error)) {
        return (int)error->kind;
    }
    if (options->watch) {
        build_at_each_save(options, cache, work, request);
    }
    const bool done = build(options, cache, work, request, error);
    cache_close(cache);
    return done ? 0 : (int)error->kind;
}

MeshRequest command_mesh(const Options *options, const MeshFormat *format) {
    return (MeshRequest){.path = options->output,
                         .format = format,
                         .has_max_error = options->max_error.given,
                         .max_error_m = options->max_error.value,
                         .levels = options->lods,
                         .tiling = options->world.tiling};
}

bool command_mesh_flags_unused(const Options *options, Error *error) {
    return !(options->max_error.given || options->lods) ||
           FAIL_INPUT(error, "--max-error and --lods are for meshes: glb, ply, obj and stl");
}

void command_print_json(cJSON *root) {
    char *text = json_print(root);
    fputs(text, stdout);
    free(text);
    cJSON_Delete(root);
}
