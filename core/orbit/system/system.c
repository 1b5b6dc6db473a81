/* Holds the parts that move a system, and brings them to one time. */
#include "orbit/system/system.h"

#include "base/memory.h"
#include "orbit/gravity/throng.h"
#include "orbit/system/almanac.h"
#include "orbit/system/crowd.h"
#include "orbit/system/swarm.h"

#include <stdlib.h>
#include <string.h>

/* The host's work is told to the progress bar in this many parts. */
enum { PROGRESS_PARTS = 100, UPLOAD_BODIES = 256 };

/* What a pair of the host's bodies takes of a step. */
static const double PAIR_STEP_NS = 250;

/* A checkpoint may come between two legs of a seek. There are at most about so many legs to a time,
 * and on the host each has at least about so many steps. */
static const double MOST_LEGS = 4096, LEAST_LEG_STEPS = 16;

struct System {
    Device *device;
    const Charter *charter;
    Flesh *fleshes;
    Impacts impacts;
    double time;
    bool is_broken; /* a seek has failed */
    Logbook logbook;

    /* One of these three moves the bodies. */
    Throng *throng;
    Crowd *crowd;
    Ephemeris ephemeris;
    Swarm swarm;
    bool swarm_lags; /* behind the time */
    Orbiter *shown;  /* on the device, unless there is a throng */
    bool is_shown;   /* with the hosted bodies as they are now */

    Fleet *fleet; /* or NULL */
    Almanac almanac;
};

static System *system_new(Device *device, const Charter *charter, bool is_seen) {
    System *system = memory_new(1, sizeof *system);
    system->device = device;
    system->charter = charter;
    system->fleshes = fleshes_new(device, &charter->roster, is_seen || charter_has_fleet(charter));
    device_step(device, SYSTEM_STEP);
    if (charter->regime.is_throng) {
        system->throng =
            throng_begin(device, &charter->roster, &charter->regime.laws, &system->impacts);
        return system;
    }
    if (charter->regime.laws.integrator == INTEGRATOR_HERMITE) {
        system->crowd = crowd_new(charter, &system->impacts);
    } else {
        system->ephemeris = ephemeris_new(charter, system->fleshes, &system->impacts);
    }
    if (charter->regime.swarm_count > 0) {
        system->swarm = swarm_new(device, &system->ephemeris);
        system->shown = system->swarm.shown;
    } else {
        system->shown = DEVICE_NEW(device, Orbiter, maxi(charter->roster.count, 1));
    }
    if (charter_has_fleet(charter)) {
        almanac_begin(&system->almanac, charter, system->fleshes);
        system->fleet = fleet_begin(device, &charter->armada, &system->almanac.surroundings,
                                    charter->keys.tick, &system->impacts);
    }
    return system;
}

System *system_begin(Device *device, const Charter *charter) {
    return system_new(device, charter, true);
}

System *system_begin_unseen(Device *device, const Charter *charter) {
    return system_new(device, charter, false);
}

void system_end(System *system) {
    if (system->fleet) {
        fleet_end(system->fleet);
    }
    if (system->throng) {
        throng_end(system->throng);
    }
    crowd_free(system->crowd);
    swarm_free(&system->swarm);
    ephemeris_free(&system->ephemeris);
    almanac_end(&system->almanac);
    fleshes_free(system->fleshes, &system->charter->roster);
    impacts_free(&system->impacts);
    free(system);
}

static void system_restart(void *subject) {
    System *system = subject;
    system->time = 0;
    impacts_free(&system->impacts);
    if (system->throng) {
        throng_restart(system->throng);
        return;
    }
    if (system->crowd) {
        crowd_restart(system->crowd);
        return;
    }
    ephemeris_restart(&system->ephemeris);
    if (system->swarm.device) {
        swarm_restart(&system->swarm);
    }
    if (system->fleet) {
        ephemeris_restart(&system->almanac.ephemeris);
        fleet_restart(system->fleet);
    }
}

static void system_visit(Folio *folio, void *subject) {
    System *system = subject;
    if (folio_loads(folio)) {
        system_restart(system);
        system->time = folio_time(folio);
    }
    impacts_visit(folio, &system->impacts);
    if (system->throng) {
        throng_visit(folio, system->throng);
    } else if (system->crowd) {
        crowd_visit(folio, system->crowd);
    } else {
        ephemeris_visit(folio, &system->ephemeris, "ephemeris.");
        folio_require(folio, system->ephemeris.hop.end >= system->time);
    }
    if (system->swarm.device) {
        swarm_visit(folio, &system->swarm);
    }
    if (system->fleet) {
        ephemeris_visit(folio, &system->almanac.ephemeris, "surrounding.");
        fleet_visit(folio, system->fleet);
    }
}

void system_keep(System *system, CheckpointStore *store) {
    system->logbook = logbook_new(store, system->device, system->charter->regime.laws.duration,
                                  (LogbookKeeper){system_visit, system_restart, system}, "system");
}

Logbook *system_logbook(System *system) {
    return &system->logbook;
}

/* In parts, so that the progress bar moves although nothing is launched. */
static bool bodies_seek(System *system, double time, Error *error) {
    if (system->throng) {
        return throng_seek(system->throng, time, error);
    }
    Device *device = system->device;
    const Regime *regime = &system->charter->regime;
    const double pairs = regime->source_count * (regime->hosted_count - 0.5 * regime->source_count);
    const double work_ns = PAIR_STEP_NS * pairs / regime->usual_step;
    if (system->swarm.device) {
        device_plan_more(device, (work_ns + swarm_work_ns(&system->swarm)) * (time - system->time));
        return swarm_approach(&system->swarm, time, error);
    }
    const double part = maxd(time, regime->laws.duration) / PROGRESS_PARTS;
    for (double reached = system->time; reached < time;) {
        const double next = part > 0 ? mind(reached + part, time) : time;
        if (device_is_live(device) &&
            !(system->crowd ? crowd_reach(system->crowd, next, error)
                            : ephemeris_reach(&system->ephemeris, next, error))) {
            return false;
        }
        device_plan_more(device, work_ns * (next - reached));
        reached = next;
    }
    return true;
}

/* A throng's is the end of a step, since it pays a whole one for any time between two. */
static double leg_end(const System *system, double time) {
    const double step = system->charter->regime.usual_step;
    const double length = time / MOST_LEGS;
    return mind(system->throng ? (floor((system->time + length) / step + 0.5) + 1) * step
                               : system->time + maxd(length, LEAST_LEG_STEPS * step),
                time);
}

/* All but the last. */
static bool legs_take(System *system, double time, Error *error) {
    while (logbook_is_open(&system->logbook)) {
        double end = leg_end(system, time);
        if (system->fleet && !fleet_approach(system->fleet, time, &end, error)) {
            return false;
        }
        if (end >= time) {
            break;
        }
        if (!bodies_seek(system, end, error)) {
            return false;
        }
        system->time = end;
        logbook_tend(&system->logbook, end);
    }
    return true;
}

bool system_skim(System *system, double time, Error *error) {
    if (!regime_reaches(&system->charter->regime, time, error)) {
        return false;
    }
    if (system->is_broken) {
        system_restart(system);
    }
    logbook_recall(&system->logbook, system->time, time);
    if (time < system->time) {
        system_restart(system);
    }
    const bool moves = time > system->time;
    system->is_broken = !legs_take(system, time, error) || !bodies_seek(system, time, error) ||
                        (system->fleet && !fleet_seek(system->fleet, time, error));
    system->time = time;
    system->is_shown = false;
    system->swarm_lags = system->swarm.device;
    if (moves && !system->is_broken) {
        logbook_tend(&system->logbook, time);
    }
    return !system->is_broken;
}

static void swarm_catch_up(System *system) {
    if (system->swarm_lags && !system->is_broken) {
        swarm_show(&system->swarm, system->time);
    }
    system->swarm_lags = false;
}

bool system_seek(System *system, double time, Error *error) {
    if (!system_skim(system, time, error)) {
        return false;
    }
    swarm_catch_up(system);
    system->is_broken = system->swarm.device && !swarm_check(&system->swarm, time, error);
    return !system->is_broken;
}

const Charter *system_charter(const System *system) {
    return system->charter;
}

double system_time(const System *system) {
    return system->time;
}

void system_read(System *system, int first, int count, Orbiter *bodies) {
    const Regime *regime = &system->charter->regime;
    const size_t bytes = (size_t)count * sizeof *bodies;
    if (!device_is_live(system->device)) {
        memcpy(bodies, system->charter->roster.bodies + first, bytes);
        return;
    }
    const int first_slot = regime_slot_from(regime, first);
    const int end_slot = regime_slot_from(regime, first + count);
    if (end_slot - first_slot < count) {
        swarm_catch_up(system);
        const Orbiter *all = system->throng ? throng_bodies(system->throng) : system->shown;
        device_download(system->device, bodies, all + first, bytes);
    }
    for (int slot = first_slot; slot < end_slot; slot++) {
        bodies[regime->hosted[slot] - first] =
            system->crowd ? crowd_body(system->crowd, slot, system->time)
                          : ephemeris_body(&system->ephemeris, slot, system->time);
    }
}

const Orbiter *system_bodies(System *system) {
    if (system->throng) {
        return throng_bodies(system->throng);
    }
    const Regime *regime = &system->charter->regime;
    Orbiter run[UPLOAD_BODIES];
    swarm_catch_up(system);
    for (int slot = 0, count = 0; slot < regime->hosted_count && !system->is_shown; slot += count) {
        const int first = regime->hosted[slot];
        for (count = 1; count < mini(UPLOAD_BODIES, regime->hosted_count - slot) &&
                        regime->hosted[slot + count] == first + count;) {
            count++;
        }
        system_read(system, first, count, run);
        device_upload(system->device, system->shown + first, run, (size_t)count * sizeof *run);
    }
    system->is_shown = true;
    return system->shown;
}

FleetState system_fleet(const System *system) {
    return system->fleet ? fleet_state(system->fleet) : (FleetState){0};
}

double system_tick(const System *system) {
    return system->fleet ? fleet_tick(system->fleet) : 0;
}

Embodiment *system_embodiment(System *system, int cohort) {
    return system->fleshes[cohort].embodiment;
}

Totals system_totals(System *system) {
    return system->throng  ? throng_totals(system->throng)
           : system->crowd ? crowd_totals(system->crowd, system->time)
                           : ephemeris_totals(&system->ephemeris, system->time);
}

double system_step_time(const System *system) {
    const Hop *hop = &system->ephemeris.hop;
    return system->time < hop->end ? hop->start : system->time;
}

Totals system_step_totals(System *system) {
    const double time = system_step_time(system);
    return time < system->time ? ephemeris_totals(&system->ephemeris, time) : system_totals(system);
}

Impacts system_impacts_new(const System *system) {
    Impacts all = {0};
    const Impact *kept = system->impacts.kept.items;
    for (size_t i = 0; i < system->impacts.kept.count && kept[i].time <= system->time; i++) {
        impacts_add(&all, kept[i]);
    }
    all.count += system->impacts.count - (long long)system->impacts.kept.count;
    if (system->swarm.device) {
        swarm_impacts(&system->swarm, &all);
    }
    return all;
}
