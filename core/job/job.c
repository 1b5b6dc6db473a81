/* Plans, runs and reports. */
#include "job/job.h"

#include "base/clock.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

/* Takes `text` over. */
static bool text_write(FileBatch *batch, const char *path, char *text, Error *error) {
    const bool written = file_batch_holds(batch, path)
                             ? FAIL_INPUT(error, "%s: another output has that name", path)
                             : file_batch_write(batch, path, text, strlen(text), error);
    free(text);
    return written;
}

static bool job_plan(const World *world, const JobOptions *asked, JobWork *work,
                     const void *request, DeviceOptions *options, Error *error) {
    Job job = {.world = world, .options = asked, .device = device_open_planner()};
    const bool planned = work(&job, request, error) && device_finish(job.device, error);
    options->plan = device_record(job.device).used;
    options->host_bytes = job.host_bytes;
    free(job.summary);
    cJSON_Delete(job.findings);
    device_close(job.device);
    return planned;
}

static bool papers_write(const Job *job, const JobOptions *options, double startup_ms,
                         Error *error) {
    if (options->preset_path && path_is_standard(job->world->preset.draft.input_path)) {
        notice("%s will need the same file on standard input", options->preset_path);
    }
    if (options->preset_path &&
        !text_write(job->batch, options->preset_path,
                    preset_recipe(&job->world->preset, options->preset_path), error)) {
        return false;
    }
    Report report = {.command = options->command,
                     .device = device_record(job->device),
                     .startup_ms = startup_ms,
                     .total_ms = clock_ms() - options->began_ms,
                     .outputs = job->outputs,
                     .findings = job->findings,
                     .preset = &job->world->preset};
    if (options->report_path && options->totals) {
        report_totals_add(options->totals, &report);
        if (options->device.runs_before + 1 < options->device.run_count) {
            return true;
        }
    }
    return !options->report_path ||
           text_write(job->batch, options->report_path, report_print(&report), error);
}

static bool paper_check(const World *world, const char *path, Error *error) {
    return !path || !preset_names_file(&world->preset, path) ||
           FAIL_INPUT(error, "%s: the report or the saved preset would replace an input", path);
}

void job_report(Job *job, const char *key, cJSON *value) {
    job->findings = job->findings ? job->findings : cJSON_CreateObject();
    json_put(job->findings, key, value);
}

bool job_check_picture_name(const Job *job, const char *path, Error *error) {
    const char *papers[] = {job->options->report_path, job->options->preset_path};
    for (int i = 0; i < 2 && !path_is_standard(path); i++) {
        if (papers[i] && path_same(papers[i], path)) {
            return FAIL_INPUT(error, "%s: another output has that name", path);
        }
    }
    const Preset *preset = &job->world->preset;
    return path_is_standard(path) || !file_exists(path) ||
           !(preset_names_file(preset, path) || preset_is_from(preset, path)) ||
           FAIL_INPUT(error, "%s: would replace an input", path);
}

bool job_run(const World *world, const JobOptions *options, JobWork *work, const void *request,
             Error *error) {
    DeviceOptions device_options = options->device;
    device_options.time_kernels = options->report_path;
    if (!paper_check(world, options->report_path, error) ||
        !paper_check(world, options->preset_path, error) ||
        !job_plan(world, options, work, request, &device_options, error)) {
        return false;
    }
    const double opening_ms = clock_ms();
    Job job = {.world = world, .options = options, .device = device_open(&device_options, error)};
    if (!job.device) {
        return false;
    }
    const double startup_ms = clock_ms() - opening_ms;
    job.batch = file_batch_begin();
    job.outputs = cJSON_CreateArray();
    job.is_reported = options->report_path;
    const bool done = work(&job, request, error) && job_flush(&job, error) &&
                      (!job.archives || file_batch_archive(job.batch, error)) &&
                      device_finish(job.device, error) &&
                      papers_write(&job, options, startup_ms, error) &&
                      file_batch_commit(job.batch, error);
    if (done && job.summary && options->announce) {
        options->announce(job.summary);
    }
    free(job.summary);
    outbox_empty(&job.outbox);
    cJSON_Delete(job.outputs);
    cJSON_Delete(job.findings);
    file_batch_end(job.batch);
    device_close(job.device);
    return done;
}
