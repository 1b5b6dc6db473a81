/* What orbit makes of a system: one run for its states and its report, and one for its frames. */
#include "job/moments.h"
#include "job/states.h"
#include "job/system_pictures.h"
#include "job/system_plot.h"
#include "job/system_report.h"
#include "job/system_rows.h"
#include "job/table.h"
#include "job/table_log.h"

/* With very many bodies there are fewer moments than usual, for about this many rows. */
static const double USUAL_ROWS = 250000;

static bool moments_write(Job *job, System *system, SystemPlot *plot, const Moments *moments,
                          CsvWriter *writer, Error *error) {
    TableLog log;
    table_log_begin(&log, system_logbook(system), writer, moments);
    if (log.moment == 0) {
        system_rows_head(writer, system_charter(system));
    }
    bool fine = true;
    for (; fine && log.moment < moments->count && device_is_live(job->device); log.moment++) {
        device_step(job->device, SYSTEM_STEP);
        const double time = moments_time(moments, log.moment);
        fine = system_plot_reach(plot, time, error) && system_seek(system, time, error);
        if (fine) {
            device_step(job->device, REPORT_WRITE_STEP);
            system_rows_write(writer, system);
        }
    }
    table_log_end(&log);
    return fine;
}

static bool states_write(Job *job, System *system, SystemPlot *plot, const OrbitRequest *request,
                         Error *error) {
    const Charter *charter = system_charter(system);
    const double rows = system_rows_count(charter);
    const int usual = (int)clampd(USUAL_ROWS / rows, 1, MOMENTS_USUAL);
    Moments moments;
    CsvWriter writer;
    if (!moments_choose(&moments, request->every_s, charter->laws.duration, usual, rows, error) ||
        !job_open_table(job, request->path, &writer, error)) {
        return false;
    }
    if (!job->batch) {
        return system_seek(system, charter->laws.duration, error);
    }
    if (!moments_write(job, system, plot, &moments, &writer, error)) {
        file_output_discard(writer.output);
        return false;
    }
    return job_close_table(job, request->path, &writer, error);
}

bool system_orbit_make(Job *job, const void *orbit_request, Error *error) {
    const OrbitRequest *request = orbit_request;
    const Charter *charter = &job->world->charter;
    if (job->batch && charter->laws.duration == 0 &&
        !json_member(job->world->preset.draft.root, "duration")) {
        notice("nothing is in orbit, so only time 0 is written; duration sets a longer time");
    }
    System *system = (request->pictures ? system_begin : system_begin_unseen)(job->device, charter);
    system_keep(system, job->world->preset.checkpoints);
    const Totals first = system_totals(system);
    SystemPlot *plot;
    const bool made = system_plot_begin(&plot, job, system, &first, request->plot_path, error) &&
                      (!request->path || states_write(job, system, plot, request, error)) &&
                      system_plot_write(plot, error);
    system_plot_end(plot);
    /* Frames alone need not reach the duration, so their report is of the last one. */
    const bool has_run = request->path || request->plot_path;
    if (made && has_run) {
        system_report(job, system, &first);
    }
    const bool filmed =
        made && (!request->pictures || job_film_system(job, system, request->pictures, error));
    if (filmed && !has_run) {
        system_report(job, system, &first);
    }
    system_end(system);
    return filmed;
}
