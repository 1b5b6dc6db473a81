/* Each seed gets a copy of the options. A GPU's context lasts from one to the next. */
#include "batch.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/temporary.h"
#include "job/report.h"
#include "verify.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char SEED_FIELD[] = "{seed}";

static bool is_by_seed(const char *name) {
    return name && strstr(name, SEED_FIELD);
}

static bool name_check(const char *flag, const char *name, Error *error) {
    return !name || is_by_seed(name) ||
           FAIL_INPUT(error, "%s %s: --seeds needs {seed} in the name, to keep them apart", flag,
                      name);
}

static bool seeds_check(const Command *command, const Options *options, Error *error) {
    if (options->world.has_seed) {
        return FAIL_INPUT(error, "give --seed or --seeds, not both");
    }
    if (options->seeds.count == 1) {
        return true;
    }
    if (options->watch) {
        return FAIL_INPUT(error, "--watch builds one seed; give --seed in place of --seeds");
    }
    for (int i = 0; i < options->word_count; i++) {
        if (file_is_stream(options->words[i])) {
            return FAIL_INPUT(error, "--seeds reads %s once for each seed, so it must be a file",
                              file_input_name(options->words[i]));
        }
    }
    const bool streams = command == &RENDER_COMMAND && path_is_standard(options->output);
    if ((!streams && !name_check("-o", options->output, error)) ||
        !name_check("--states", options->states, error) ||
        !name_check("--plot", options->plot, error)) {
        return false;
    }
    if (command == &ORBIT_COMMAND && !options->states && !options->output && !options->plot) {
        return FAIL_INPUT(error,
                          "--seeds needs --states with {seed} in the name, to keep them apart");
    }
    return name_check("--save-preset", options->job.preset_path, error);
}

static int seed_run(const Command *command, Options *options, uint32_t seed, Error *error) {
    char *output = path_fill(options->output, SEED_FIELD, seed);
    char *report = path_fill(options->job.report_path, SEED_FIELD, seed);
    char *preset = path_fill(options->job.preset_path, SEED_FIELD, seed);
    char *states = path_fill(options->states, SEED_FIELD, seed);
    char *plot = path_fill(options->plot, SEED_FIELD, seed);
    options->plot = plot;
    options->states = states;
    options->output = output;
    options->job.report_path = report;
    options->job.preset_path = preset;
    options->world.has_seed = true;
    options->world.seed = seed;
    const int status = command->run(options, error);
    free(plot);
    free(states);
    free(output);
    free(report);
    free(preset);
    return status;
}

static int seeds_run(const Command *command, const Options *options, Error *error) {
    const Seeds *seeds = &options->seeds;
    ReportTotals totals = {0};
    int status = 0;
    Shard shard = options->job.shard;
    shard.seed_count = seeds->count;
    const ItemSpan share = shard_seeds(shard);
    for (int i = (int)share.first; i < share.end && status == 0; i++) {
        Options own = *options;
        shard.seed_index = i;
        own.job.shard = shard;
        own.job.device.run_count = (int)(share.end - share.first);
        own.job.device.runs_before = i - (int)share.first;
        own.job.report_is_by_seed = is_by_seed(options->job.report_path);
        if (own.job.report_is_by_seed) {
            own.job.began_ms = i > share.first ? clock_ms() : own.job.began_ms;
        } else {
            own.job.totals = &totals;
        }
        status = seed_run(command, &own, seeds_at(seeds, i), error);
        if (status != 0 && i > 0) {
            error_locate(error, "seed %" PRIu32, seeds_at(seeds, i));
        }
    }
    report_totals_free(&totals);
    return status;
}

static int all_run(const Command *command, Options *options, Error *error) {
    if (options->seeds.count > 0 && !options->sheet) {
        return seeds_check(command, options, error) ? seeds_run(command, options, error)
                                                    : ERROR_INPUT;
    }
    return options->world.has_seed ? seed_run(command, options, options->world.seed, error)
                                   : command->run(options, error);
}

int batch_run(const Command *command, const Options *options, Error *error) {
    Options own = *options;
    char *report = path_fill(own.job.report_path, "{shard}", (unsigned)own.job.shard.index);
    own.job.report_path = report;
    if (!own.job.device.choice.is_pinned) {
        own.job.device.choice.ordinal = own.job.shard.index;
    }
    temporaries_begin(own.task_digest, own.job.resumes && !own.job.verifies);
    if (own.job.verifies) {
        verify_begin(&own.job);
    }
    const int status = all_run(command, &own, error);
    free(report);
    return status == 0 && options->job.verifies ? verify_end(error) : status;
}
