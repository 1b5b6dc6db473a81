/* What the subcommands share. */
#include "command.h"

#include "base/path.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const Command *const COMMANDS[] = {
    &GEN_COMMAND,  &ERODE_COMMAND, &BAKE_COMMAND,    &RENDER_COMMAND, &INFO_COMMAND,
    &DIFF_COMMAND, &BENCH_COMMAND, &PRESETS_COMMAND, &HELP_COMMAND,   NULL};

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
    if (job->report_path && !path_is_standard(job->report_path) &&
        path_same(job->report_path, options->words[0])) {
        return FAIL_INPUT(error, "%s: the report would replace the input", job->report_path);
    }
    return !path_is_standard(options->output) || !isatty(STDOUT_FILENO) ||
           FAIL_INPUT(error, "-o - writes binary data; send it to a pipe or a file");
}

int command_build(Options *options, JobWork *work, const void *request, Error *error) {
    World world;
    options->world.input = options->words[0];
    options->job.device.progress = options->quiet ? NULL : terminal_progress;
    const bool done = world_load(&world, &options->world, error) &&
                      job_run(&world, &options->job, work, request, error);
    world_free(&world);
    return done ? 0 : (int)error->kind;
}

void command_print_json(cJSON *root) {
    char *text = json_print(root);
    fputs(text, stdout);
    free(text);
    cJSON_Delete(root);
}
