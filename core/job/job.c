/* Plans, runs and reports. */
#include "job/job.h"

#include "base/clock.h"
#include "base/digest.h"
#include "base/path.h"
#include "job/identity.h"
#include "stack/resume.h"

#include <stdlib.h>
#include <string.h>

/* What lasts from one attempt at a job to the next. */
typedef struct {
    const World *world;
    const JobOptions *options;
    JobWork *work;
    const void *request;
    Docket *docket;
    DeviceOptions device;
    StreamGate gate;
    bool has_lost_gpu;
} Errand;

/* Takes `text` over. */
static bool text_write(const Job *job, const char *path, char *text, Error *error) {
    bool is_taken = false;
    for (const Lot *lot = job->lots; lot; lot = lot->next) {
        is_taken |= file_batch_holds(lot->batch, path);
    }
    const bool written = is_taken ? FAIL_INPUT(error, "%s: another output has that name", path)
                                  : file_batch_write(job->batch, path, text, strlen(text), error);
    free(text);
    return written;
}

static bool report_write(const Job *job, double startup_ms, Error *error) {
    const JobOptions *options = job->options;
    cJSON *outputs = docket_outputs(job->docket);
    Report report = {.command = options->command,
                     .device = device_record(job->device),
                     .shard = options->shard,
                     .startup_ms = startup_ms,
                     .total_ms = clock_ms() - options->began_ms,
                     .outputs = outputs,
                     .findings = job->findings,
                     .preset = &job->world->preset};
    if (options->totals) {
        report_totals_add(options->totals, &report);
    }
    const bool waits = options->totals
                           ? options->device.runs_before + 1 < options->device.run_count
                           : options->report_is_by_seed && !docket_has_share(job->docket);
    const bool written =
        waits || text_write(job, options->report_path, report_print(&report), error);
    cJSON_Delete(outputs);
    return written;
}

static bool papers_write(const Job *job, double startup_ms, Error *error) {
    const JobOptions *options = job->options;
    const Preset *preset = &job->world->preset;
    if (options->preset_path && path_is_standard(preset->draft.input_path)) {
        notice("%s will need the same file on standard input", options->preset_path);
    }
    return (!options->preset_path ||
            text_write(job, options->preset_path, preset_recipe(preset, options->preset_path),
                       error)) &&
           (!options->report_path || report_write(job, startup_ms, error));
}

void job_report(Job *job, const char *key, cJSON *value) {
    job->findings = job->findings ? job->findings : cJSON_CreateObject();
    json_put(job->findings, key, value);
}

static Job job_begin(const Errand *errand, Device *device) {
    return (Job){.world = errand->world,
                 .options = errand->options,
                 .device = device,
                 .docket = errand->docket,
                 .is_reported = errand->options->report_path};
}

static void job_end(Job *job) {
    free(job->summary);
    outbox_empty(&job->outbox);
    cJSON_Delete(job->findings);
    lots_free(job->lots);
    device_close(job->device);
}

static bool errand_plan(Errand *errand, Error *error) {
    Job job = job_begin(errand, device_open_planner());
    const bool planned = job_check_papers(&job, error) &&
                         errand->work(&job, errand->request, error) &&
                         device_finish(job.device, error);
    errand->device.plan = device_record(job.device).used;
    errand->device.host_bytes = job.host_bytes;
    job_end(&job);
    return planned;
}

static bool work_do(const Errand *errand, Job *job, Error *error) {
    return errand->work(job, errand->request, error) && job_flush(job, error) &&
           device_finish(job->device, error) &&
           (!job->archives ||
            (file_batch_archive(job->batch, error) && device_finish(job->device, error)));
}

static bool is_dead(const void *device) {
    return !device_is_live(device);
}

/* With nothing to do there may still be papers to write, but no GPU need start. */
static bool errand_attempt(Errand *errand, Error *error) {
    const JobOptions *options = errand->options;
    const bool has_work = docket_has_work(errand->docket);
    const DeviceOptions idle = {.choice = {.kind = DEVICE_CPU}, .threads = errand->device.threads};
    const double opening_ms = clock_ms();
    Job job = job_begin(errand, device_open(has_work ? &errand->device : &idle, error));
    if (!job.device) {
        return false;
    }
    const double startup_ms = clock_ms() - opening_ms;
    job.lots = lot_new(UNIT_REST);
    job_leave_lot(&job);
    errand->gate.context = job.device;
    file_batch_gate(job.batch, &errand->gate);
    if (has_work && options->begins) {
        options->begins(device_record(job.device));
    }
    const bool done = (!has_work || work_do(errand, &job, error)) && job_seal(&job, error) &&
                      papers_write(&job, startup_ms, error) && job_commit(&job, error);
    if (done && job.summary && options->announce) {
        options->announce(job.summary);
    }
    errand->has_lost_gpu = !done && device_is_lost(job.device);
    if (errand->has_lost_gpu) {
        device_finish(job.device, error); /* what else went wrong came of that */
    }
    job_end(&job);
    return done;
}

/* A job with nothing to do neither waits for a terrain nor holds others up. */
static bool errand_await(Errand *errand, Error *error) {
    const Preset *preset = &errand->world->preset;
    if (!preset->resume || !docket_has_work(errand->docket) || !preset_await_builder(preset)) {
        return true;
    }
    const bool was_muted = notice_mute(true);
    const bool planned = errand_plan(errand, error);
    notice_mute(was_muted);
    return planned;
}

/* What is in place stays, and standard output goes on from where it stopped. */
static bool errand_hand_over(Errand *errand, Error *error) {
    if (!errand->has_lost_gpu || errand->device.choice.kind != DEVICE_AUTO ||
        errand->gate.has_used_another) {
        return false;
    }
    notice("the GPU failed, so the CPU goes on: %s", error->message);
    *error = (Error){0};
    errand->device.choice = (DeviceChoice){.kind = DEVICE_CPU};
    preset_resume_again(&errand->world->preset);
    return errand_plan(errand, error) && errand_attempt(errand, error);
}

static Docket *docket_for(const World *world, const JobOptions *options) {
    const uint64_t identity =
        job_identity(&world->preset, options->command, options->output ? options->output : "-");
    const uint64_t key = digest_join(identity, options->flags_digest);
    return docket_new(&(DocketOptions){.series_key = key,
                                       .rest_key = digest_join(~key, options->table_flags_digest),
                                       .shard = options->shard,
                                       .trusts_receipts = options->resumes || options->verifies,
                                       .keeps_outputs = options->report_path,
                                       .listener = options->listener});
}

bool job_run(const World *world, const JobOptions *options, JobWork *work, const void *request,
             Error *error) {
    Errand errand = {.world = world,
                     .options = options,
                     .work = work,
                     .request = request,
                     .docket = docket_for(world, options),
                     .device = options->device,
                     .gate = {.is_shut = is_dead}};
    errand.device.time_kernels = options->report_path;
    bool done = errand_plan(&errand, error);
    if (done && options->verifies) {
        docket_has_work(errand.docket); /* its listener hears of what is amiss */
    } else if (done) {
        done = errand_await(&errand, error) &&
               (errand_attempt(&errand, error) || errand_hand_over(&errand, error));
    }
    docket_free(errand.docket);
    return done;
}
