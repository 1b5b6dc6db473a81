/* What the subcommands share. */
#include "command.h"

#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const Command *const COMMANDS[] = {
    &GEN_COMMAND,  &ERODE_COMMAND, &BAKE_COMMAND,    &RENDER_COMMAND, &INFO_COMMAND,
    &DIFF_COMMAND, &BENCH_COMMAND, &PRESETS_COMMAND, &HELP_COMMAND,   NULL};

static bool is_stdout(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool command_has_output(const Options *options, Error *error) {
    const JobOptions *job = &options->job;
    if (!options->output) {
        return FAIL_INPUT(error, "%s needs -o and a place to write; see tellus help %s",
                          job->command, job->command);
    }
    if (is_stdout(options->output) + is_stdout(job->report_path) + is_stdout(job->preset_path) >
        1) {
        return FAIL_INPUT(error,
                          "only one of -o, --report and --save-preset can be standard output");
    }
    return !is_stdout(options->output) || !isatty(STDOUT_FILENO) ||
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
