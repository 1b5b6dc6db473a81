/* Steps a throng. Merges come at the start of a step, where places, speeds and forces are all of
 * one time, so what they take out of the totals is a plain difference. */
#include "orbit/gravity/throng.h"

#include "base/memory.h"
#include "orbit/gravity/mergers.h"
#include "orbit/gravity/throng_kernel.h"

#include <stdlib.h>

enum { SUM_MOST_LANES = 2048, STEPS_BETWEEN_CHECKS = 16, FAULT_WORDS = 2 };

/* A time this near a step's, relative to itself, is that step's. */
static const double TIME_SLACK = 0x1p-50;
static const double MOST_STEPS = 0x1p39;

typedef struct {
    Orbiter *bodies;
    Pull *pulls;
    Totals taken; /* by merges */
} ThrongState;

struct Throng {
    Gravitation gravitation;
    const Roster *roster;
    Impacts *impacts;
    bool can_merge;
    uint64_t *fault; /* see throng_leap_args */

    ThrongState state; /* at the start of `step` */
    int64_t step;
    bool has_pulls;
    int64_t steps_reported; /* whose merges are among the impacts */

    double time;
    bool is_between; /* steps, so that these two hold */
    Orbiter *between;
    Totals between_totals;
};

Throng *throng_begin(Device *device, const Roster *roster, const Laws *laws, Impacts *impacts) {
    Throng *throng = memory_new(1, sizeof *throng);
    throng->gravitation = gravitation_new(device, laws, roster->bodies, roster->count);
    throng->roster = roster;
    throng->impacts = impacts;
    for (int i = 0; i < roster->count && laws->merge && !throng->can_merge; i++) {
        throng->can_merge = roster->bodies[i].radius > 0;
    }
    throng->fault = DEVICE_NEW(device, uint64_t, 1);
    throng->state.bodies = DEVICE_NEW(device, Orbiter, roster->count);
    throng->state.pulls = DEVICE_NEW(device, Pull, roster->count);
    throng->between = DEVICE_NEW(device, Orbiter, roster->count);
    throng_restart(throng);
    return throng;
}

void throng_restart(Throng *throng) {
    Device *device = throng->gravitation.device;
    device_fill(device, throng->fault, UINT32_MAX, FAULT_WORDS);
    device_upload(device, throng->state.bodies, throng->roster->bodies,
                  sizeof(Orbiter) * (size_t)throng->roster->count);
    throng->state.taken = (Totals){0};
    throng->step = throng->steps_reported = 0;
    throng->time = 0;
    throng->has_pulls = throng->is_between = false;
}

void throng_end(Throng *throng) {
    free(throng);
}

static void pulls_ready(Throng *throng) {
    if (!throng->has_pulls) {
        gravitation_pull(&throng->gravitation, throng->state.bodies, throng->state.pulls);
        throng->has_pulls = true;
    }
}

static Totals state_totals(const Gravitation *gravitation, const ThrongState *state) {
    Device *device = gravitation->device;
    const int mark = device_mark(device);
    const int lanes = clampi(gravitation->source_count, 1, SUM_MOST_LANES);
    Totals *sums = DEVICE_NEW(device, Totals, lanes);
    RUN_LIST(device, throng_sum, lanes, .sums = sums, .bodies = state->bodies,
             .pulls = state->pulls, .order = gravitation->order,
             .source_count = gravitation->source_count, .lanes = lanes);
    Totals *parts = memory_new((size_t)lanes, sizeof *parts);
    device_download(device, parts, sums, sizeof *parts * (size_t)lanes);
    device_release(device, mark);
    Totals totals = state->taken;
    for (int lane = 0; lane < lanes; lane++) {
        totals_add(&totals, &parts[lane]);
    }
    free(parts);
    return totals;
}

/* Merges those that will touch within that share of the step. Which those are is found for the
 * whole step, so the impacts are the same whichever times are sought. */
static void state_merge(Throng *throng, ThrongState *state, double share) {
    const Gravitation *gravitation = &throng->gravitation;
    const int mark = device_mark(gravitation->device);
    const Mergers mergers = mergers_find(gravitation, state->bodies, state->pulls);
    if (throng->steps_reported <= throng->step) {
        throng->steps_reported = throng->step + 1;
        mergers_report(&mergers, throng->roster, (double)throng->step * gravitation->laws.step,
                       throng->impacts);
    }
    const Totals before = mergers.count ? state_totals(gravitation, state) : state->taken;
    mergers_apply(&mergers, share);
    device_release(gravitation->device, mark);
    if (mergers.count) {
        gravitation_pull(gravitation, state->bodies, state->pulls);
        const Totals after = state_totals(gravitation, state);
        totals_add_loss(&state->taken, &before, &after);
    }
}

/* From the start of the throng's step, for that span of it. */
static void state_advance(Throng *throng, ThrongState *state, double span) {
    const Gravitation *gravitation = &throng->gravitation;
    const Scheme *scheme = scheme_of(gravitation->laws.integrator);
    if (throng->can_merge) {
        state_merge(throng, state, span / gravitation->laws.step);
    }
    double last_drift = 0;
    for (int stage = 0; stage <= scheme->stages; stage++) {
        const double drift = stage < scheme->stages ? span * scheme->shares[stage] : 0;
        RUN_LIST(gravitation->device, throng_leap, gravitation->count, .bodies = state->bodies,
                 .pulls = state->pulls, .fault = throng->fault, .step = (uint64_t)throng->step,
                 .kick = 0.5 * (last_drift + drift), .drift = drift);
        if (stage < scheme->stages) {
            gravitation_pull(gravitation, state->bodies, state->pulls);
        }
        last_drift = drift;
    }
}

static bool fault_check(const Throng *throng, Error *error) {
    uint64_t fault;
    device_download(throng->gravitation.device, &fault, throng->fault, sizeof fault);
    if (fault == UINT64_MAX || !device_is_live(throng->gravitation.device)) {
        return true;
    }
    char room[ROSTER_NAME_SIZE];
    const int body = (int)(fault % (1 << THRONG_BODY_BITS));
    return FAIL_RUNNING(error,
                        "the state of \"%s\" is not finite, or is past %g, after time %.9g; try a "
                        "shorter step, softening, or radii that merge",
                        roster_name(throng->roster, body, room), THRONG_LARGEST,
                        (double)(fault >> THRONG_BODY_BITS) * throng->gravitation.laws.step);
}

static bool steps_take(Throng *throng, long long until, Error *error) {
    Device *device = throng->gravitation.device;
    while (throng->step < until) {
        const double work_before_ns = device_record(device).used.work_ns;
        state_advance(throng, &throng->state, throng->gravitation.laws.step);
        throng->step++;
        if (!device_is_live(device)) {
            const double step_ns = device_record(device).used.work_ns - work_before_ns;
            device_plan_more(device, step_ns * (double)(until - throng->step));
            throng->step = until;
        }
        if (throng->step % STEPS_BETWEEN_CHECKS == 0 && !fault_check(throng, error)) {
            return false;
        }
    }
    return true;
}

static void short_step_take(Throng *throng, double span) {
    Device *device = throng->gravitation.device;
    const int count = throng->gravitation.count;
    const int mark = device_mark(device);
    ThrongState copy = {throng->between, DEVICE_NEW(device, Pull, count), throng->state.taken};
    device_copy(device, copy.bodies, throng->state.bodies, count * (int)(sizeof(Orbiter) / 4));
    device_copy(device, copy.pulls, throng->state.pulls, count * (int)(sizeof(Pull) / 4));
    state_advance(throng, &copy, span);
    throng->between_totals = state_totals(&throng->gravitation, &copy);
    device_release(device, mark);
}

/* A plan may seek other times than its run does, so it has the room for any. */
static void short_step_plan(Throng *throng) {
    Device *device = throng->gravitation.device;
    const double work_before_ns = device_record(device).used.work_ns;
    throng->steps_reported = 0;
    short_step_take(throng, 0);
    device_plan_more(device, work_before_ns - device_record(device).used.work_ns);
}

bool throng_seek(Throng *throng, double time, Error *error) {
    const double step = throng->gravitation.laws.step;
    if (!device_is_live(throng->gravitation.device)) {
        short_step_plan(throng);
    }
    if (time <= throng->time) {
        return true;
    }
    const double steps = floor(time * (1 + TIME_SLACK) / step);
    if (!(steps < MOST_STEPS)) {
        return FAIL_INPUT(error, "time %g is more than %g steps of %g; give a longer step", time,
                          MOST_STEPS, step);
    }
    pulls_ready(throng);
    if (!steps_take(throng, (long long)steps, error)) {
        return false;
    }
    const double rest = time - steps * step;
    throng->time = time;
    throng->is_between = rest > TIME_SLACK * time;
    if (throng->is_between) {
        short_step_take(throng, rest);
    }
    return fault_check(throng, error);
}

const Orbiter *throng_bodies(const Throng *throng) {
    return throng->is_between ? throng->between : throng->state.bodies;
}

Totals throng_totals(Throng *throng) {
    pulls_ready(throng);
    return throng->is_between ? throng->between_totals
                              : state_totals(&throng->gravitation, &throng->state);
}

void throng_visit(Folio *folio, Throng *throng) {
    const size_t count = (size_t)throng->gravitation.count;
    folio_prefix(folio, "throng.");
    folio_count(folio, "step", &throng->step);
    folio_count(folio, "steps_reported", &throng->steps_reported);
    folio_require(folio, (double)throng->step == floor(folio_time(folio) * (1 + TIME_SLACK) /
                                                       throng->gravitation.laws.step));
    FOLIO_DOUBLES(folio, "taken", throng->state.taken);
    folio_device_doubles(folio, "bodies", throng->state.bodies, count * sizeof(Orbiter),
                         THRONG_LARGEST);
    folio_device_doubles(folio, "pulls", throng->state.pulls, count * sizeof(Pull), HUGE_VAL);
    throng->has_pulls = true;
}
