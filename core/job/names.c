/* Checks the names of a job's outputs against its inputs, and against each other. */
#include "base/path.h"
#include "job/job.h"

#include <stdlib.h>

bool job_reads(const Job *job, const char *path) {
    const Preset *preset = &job->world->preset;
    const char *probe = job->world->asked.probe;
    return !file_is_stream(path) &&
           (preset_names_file(preset, path) || preset_is_from(preset, path) ||
            (probe && path_same(probe, path)));
}

/* Heights may be rewritten where they lie, but a preset is its author's only copy. */
static bool presets_spared(const Job *job, const char *path, Error *error) {
    const Preset *preset = &job->world->preset;
    const char *heights = preset->draft.input_path;
    return !preset_is_from(preset, path) || preset_names_file(preset, path) ||
           (heights && path_same(heights, path)) || !file_exists(path) ||
           FAIL_INPUT(error, "%s: would replace an input", path);
}

/* Its receipt would never match, so each run would work on the result of the last. */
static bool is_resumable(const Job *job, const char *path, Error *error) {
    const JobOptions *options = job->options;
    return !(options->resumes || options->verifies) || !file_exists(path) ||
           !preset_names_file(&job->world->preset, path) ||
           FAIL_INPUT(error,
                      "%s: is also an input, so nothing can tell whether it is done; to resume or "
                      "verify, write it elsewhere",
                      path);
}

bool job_claim(const Job *job, const char *path, Error *error) {
    if (job->batch) {
        return true;
    }
    docket_claim(job->docket, path);
    return job->archives || (presets_spared(job, path, error) && is_resumable(job, path, error) &&
                             job_can_write(job, path, error));
}

bool job_can_write(const Job *job, const char *path, Error *error) {
    return job->options->verifies || file_check_writable(path, error);
}

bool job_check_lot(const Job *job, const Lot *lot, Error *error) {
    size_t count;
    FileWaiting *files = file_batch_list(lot->batch, &count);
    bool fine = true;
    for (size_t i = 0; i < count && fine; i++) {
        fine = presets_spared(job, files[i].name, error);
    }
    free(files);
    return fine;
}

bool job_check_papers(const Job *job, Error *error) {
    const JobOptions *options = job->options;
    const char *papers[] = {options->report_path, options->preset_path};
    for (int i = 0; i < 2; i++) {
        if (papers[i] && preset_names_file(&job->world->preset, papers[i])) {
            return FAIL_INPUT(error, "%s: the report or the saved preset would replace an input",
                              papers[i]);
        }
        if (papers[i] && !job_can_write(job, papers[i], error)) {
            return false;
        }
    }
    return !options->report_path || presets_spared(job, options->report_path, error);
}

bool job_check_picture_name(const Job *job, const char *path, Error *error) {
    const char *papers[] = {job->options->report_path, job->options->preset_path};
    for (int i = 0; i < 2 && !path_is_standard(path); i++) {
        if (papers[i] && path_same(papers[i], path)) {
            return FAIL_INPUT(error, "%s: another output has that name", path);
        }
    }
    return !file_exists(path) || !job_reads(job, path) ||
           FAIL_INPUT(error, "%s: would replace an input", path);
}
