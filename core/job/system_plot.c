/* The energy is sampled near even times, and the paths also between those, as often as they bend.
 */
#include "job/system_plot.h"

#include "base/memory.h"
#include "job/system_report.h"
#include "render/diagram/diagram.h"
#include "render/film/develop.h"

/* A sample moves every body, and the energy's also sums their pairs. So there are about this many
 * bodies in all the samples of each sort, within limits. */
static const double SAMPLED_BODIES = 1 << 27, WEIGHED_BODIES = 1 << 19;
static const double LEAST_SAMPLES = 1024, MOST_SAMPLES = 1 << 25, LEAST_DRIFTS = 64;

/* A massless body costs about this much less. */
static const double SWARM_DISCOUNT = 16;

struct SystemPlot {
    Job *job;
    System *system;
    const char *path;
    Diagram diagram;
    Totals first;
    Rotating rotating;
    Logbook logbook;
    int drifts_wanted, drifts_due; /* in all, and so far */
    double duration;
    double time;             /* of the last sample */
    double stride, shortest; /* between samples */
};

static void tracings_free(SystemPlot *plot) {
    for (int i = 0; i < DIAGRAM_LEVELS; i++) {
        tracing_free(&plot->diagram.levels[i]);
    }
}

/* The system is at time 0. */
static void plot_restart(void *subject) {
    SystemPlot *plot = subject;
    Tracing *levels = plot->diagram.levels;
    tracings_free(plot);
    plot->time = 0;
    plot->stride = plot->shortest;
    plot->drifts_due = plot->diagram.drifts.count = 0;
    tracing_begin(levels, plot->system, plot->rotating);
    for (int i = 1; i < DIAGRAM_LEVELS; i++) {
        tracing_begin_close(&levels[i], plot->system, &levels[i - 1]);
    }
}

static void plot_visit(Folio *folio, void *subject) {
    SystemPlot *plot = subject;
    Drifts *drifts = &plot->diagram.drifts;
    folio_prefix(folio, "plot.");
    FOLIO_DOUBLES(folio, "time", plot->time);
    FOLIO_DOUBLES(folio, "stride", plot->stride);
    folio_require(folio, plot->time >= 0 && plot->time <= plot->duration &&
                             plot->stride >= plot->shortest);
    folio_int(folio, "drifts_due", &plot->drifts_due, 0, plot->drifts_wanted);
    folio_int(folio, "drift_count", &drifts->count, 0, plot->drifts_due);
    FOLIO_ARRAY(folio, "drifts", drifts->samples, drifts->count);
    for (int i = 0; i < DIAGRAM_LEVELS; i++) {
        tracing_visit(folio, &plot->diagram.levels[i]);
    }
}

bool system_plot_begin(SystemPlot **plot, Job *job, System *system, const Totals *first,
                       const char *path, Error *error) {
    const Charter *charter = system_charter(system);
    const Regime *regime = &charter->regime;
    Rotating rotating;
    *plot = NULL;
    if (!path) {
        return true;
    }
    if (!rotating_read(&rotating, &job->world->preset, &charter->roster, error)) {
        return false;
    }
    const double count = maxi(charter->roster.count, 1);
    const double weighed =
        regime->is_throng ? count : maxd(regime->source_count, count / SWARM_DISCOUNT);
    SystemPlot *made = *plot = memory_new(1, sizeof *made);
    made->job = job;
    made->system = system;
    made->path = path;
    made->first = *first;
    made->duration = charter->laws.duration;
    made->drifts_wanted = (int)clampd(WEIGHED_BODIES / weighed, LEAST_DRIFTS, DRIFTS_MOST / 2.0);
    made->shortest = made->duration / clampd(SAMPLED_BODIES / count, LEAST_SAMPLES, MOST_SAMPLES);
    made->shortest = maxd(made->shortest, regime->is_throng ? regime->laws.step : 1e-300);
    made->rotating = rotating;
    plot_restart(made);
    made->logbook = logbook_beside(system_logbook(system),
                                   (LogbookKeeper){plot_visit, plot_restart, made}, "plot");
    logbook_recall_latest(&made->logbook);
    logbook_board(system_logbook(system), &made->logbook);
    return true;
}

void system_plot_end(SystemPlot *plot) {
    if (plot) {
        logbook_alight(system_logbook(plot->system), &plot->logbook);
        tracings_free(plot);
    }
    free(plot);
}

/* A throng pays a whole step for any time between two. */
static double time_snapped(const SystemPlot *plot, double time) {
    const Regime *regime = &system_charter(plot->system)->regime;
    const double step = regime->laws.step;
    return mind(regime->is_throng
                    ? maxd(floor(time / step + 0.5), floor(plot->time / step + 0.5) + 1) * step
                    : time,
                plot->duration);
}

/* Within a step, the error would be that of the interpolation and not of the integrator. */
static void drift_sample(SystemPlot *plot) {
    Drifts *drifts = &plot->diagram.drifts;
    const double time = system_step_time(plot->system);
    plot->drifts_due++;
    if (time > (drifts->count > 0 ? drifts->samples[drifts->count - 1].time : 0)) {
        const Totals now = system_step_totals(plot->system);
        const double drift = totals_drift(&plot->first, &now).energy;
        drifts->samples[drifts->count++] =
            (DriftSample){time, isfinite(drift) ? drift : (double)INFINITY};
    }
}

bool system_plot_reach(SystemPlot *plot, double time, Error *error) {
    while (plot && plot->time < plot->duration && device_is_live(plot->job->device)) {
        Diagram *diagram = &plot->diagram;
        const double drift_time =
            time_snapped(plot, plot->duration * ((plot->drifts_due + 1.0) / plot->drifts_wanted));
        const double path_time = time_snapped(plot, plot->time + plot->stride);
        const double next = mind(drift_time, path_time);
        if (next > time) {
            break;
        }
        if (!system_skim(plot->system, next, error)) {
            return false;
        }
        double growth = INFINITY;
        for (int i = 0; i < DIAGRAM_LEVELS; i++) {
            growth = mind(growth, tracing_sample(&diagram->levels[i], plot->system));
        }
        const double fitting = (next - plot->time) * growth;
        plot->stride = maxd(next < path_time && growth >= 1 ? maxd(plot->stride, fitting) : fitting,
                            plot->shortest);
        plot->time = next;
        if (next == drift_time) {
            drift_sample(plot);
        }
    }
    return true;
}

bool system_plot_write(SystemPlot *plot, Error *error) {
    if (!plot) {
        return true;
    }
    device_step(plot->job->device, SYSTEM_STEP);
    if (!system_plot_reach(plot, plot->duration, error) ||
        !system_seek(plot->system, plot->duration, error)) {
        return false;
    }
    logbook_alight(system_logbook(plot->system), &plot->logbook);
    Device *device = plot->job->device;
    const int mark = device_mark(device);
    device_step(device, "draw plot");
    for (int i = 0; i < DIAGRAM_LEVELS; i++) {
        tracing_finish(&plot->diagram.levels[i]);
    }
    const Print page = diagram_draw(device, &plot->diagram, plot->system);
    const Print largest = {page.pixels, DIAGRAM_WIDTH, DIAGRAM_MOST_HEIGHT};
    const bool written =
        job_write_picture(plot->job, plot->path, print_levels(device, largest, false), page.width,
                          page.height, error);
    device_release(device, mark);
    return written;
}
