/* Cuts the ephemeris's hops into laps, and sends the swarm through many in a launch. A time within
 * a lap is reached by a shorter one, which is then forgotten. */
#include "orbit/system/swarm.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_LAPS = 256, LEAST_PULLER_ROOM = 2048, HARVEST_BODIES = 1 << 14 };

/* A lap has at most about this many steps, and a launch this many pulls. */
static const double LAP_STEPS = 32;
static const double LAUNCH_PULLS = 4e9;
static const double PULL_NS = 3;

/* A launch is planned to take each body through this many pulls, and halts one at a few times as
 * many: under a second, for a small GPU that is slow at doubles. A volume's pull counts as ten. */
enum { BODY_PULLS = 8192, HALT_SHARES = 3, VOLUME_PULLS = 10 };

static double pulls_a_step(const Swarm *swarm) {
    const Regime *regime = &swarm->ephemeris->charter->regime;
    return (double)regime->swarm_count * regime->source_count * swarm->launch.scheme.stages;
}

double swarm_work_ns(const Swarm *swarm) {
    return PULL_NS * pulls_a_step(swarm) / swarm->ephemeris->charter->regime.usual_step;
}

/* Returns how many there are. */
static int volumes_list(Swarm *swarm) {
    const Forces *forces = &swarm->ephemeris->forces;
    swarm->volume_of = memory_new((size_t)forces->count + 1, sizeof(int));
    int count = 0;
    for (int slot = 0; slot < forces->count; slot++) {
        const Embodiment *body = ephemeris_flesh(swarm->ephemeris, slot)->embodiment;
        const bool is_volume = body && body->guise->kind == GUISE_VOLUME;
        swarm->volume_of[slot] = is_volume ? count : -1;
        if (is_volume) {
            swarm->launch.volumes[count++] = (PullerVolume){body->view, body->volume.density_kg_m3};
        }
    }
    return count;
}

Swarm swarm_new(Device *device, Ephemeris *ephemeris) {
    const Regime *regime = &ephemeris->charter->regime;
    const bool adapts = regime->laws.integrator == INTEGRATOR_RADAU;
    const int room = (ephemeris->charter->roster.count + PACK_MOST - 1) / PACK_MOST * PACK_MOST;
    const int puller_room = maxi(regime->source_count, LEAST_PULLER_ROOM);
    Swarm swarm = {.device = device,
                   .ephemeris = ephemeris,
                   .room = room,
                   .laps = memory_new(MOST_LAPS, sizeof(Lap)),
                   .pullers = memory_new((size_t)puller_room, sizeof(Puller)),
                   .puller_room = puller_room,
                   .longest = adapts ? LAP_STEPS * regime->usual_step : (double)INFINITY};
    swarm.bodies = DEVICE_NEW(device, Orbiter, room);
    swarm.shown = DEVICE_NEW(device, Orbiter, room);
    swarm_advance_args *launch = &swarm.launch;
    launch->from = swarm.bodies;
    launch->fates = DEVICE_NEW(device, SwarmFate, room);
    launch->first_lost = DEVICE_NEW(device, uint64_t, 1);
    launch->laps = DEVICE_NEW(device, Lap, MOST_LAPS);
    launch->pullers = DEVICE_NEW(device, Puller, puller_room);
    launch->softening = regime->laws.softening;
    launch->turn = adapts ? regime->turn : 0;
    launch->scheme = *scheme_of(adapts ? INTEGRATOR_SYMPLECTIC : regime->laws.integrator);
    launch->halts = DEVICE_NEW(device, Halt, room);
    launch->halted = device_alloc_zeros(device, 1);
    const int pulls =
        (regime->source_count + VOLUME_PULLS * volumes_list(&swarm)) * (launch->scheme.stages + 1);
    launch->most_steps = maxi(HALT_SHARES * BODY_PULLS / maxi(pulls, 1), 1);
    swarm_restart(&swarm);
    return swarm;
}

void swarm_free(Swarm *swarm) {
    free(swarm->laps);
    free(swarm->pullers);
    free(swarm->volume_of);
}

void swarm_restart(Swarm *swarm) {
    Device *device = swarm->device;
    const Charter *charter = swarm->ephemeris->charter;
    const Roster *roster = &charter->roster;
    const Orbiter gone = {.radius = -1};
    device_upload(device, swarm->bodies, roster->bodies, (size_t)roster->count * sizeof gone);
    for (int slot = 0; slot < charter->regime.hosted_count; slot++) {
        device_upload(device, swarm->bodies + charter->regime.hosted[slot], &gone, sizeof gone);
    }
    for (int i = roster->count; i < swarm->room; i++) {
        device_upload(device, swarm->bodies + i, &gone, sizeof gone);
    }
    /* All bits set are FATE_NONE. */
    device_fill(device, swarm->launch.fates, UINT32_MAX,
                swarm->room * (int)(sizeof(SwarmFate) / 4));
    device_fill(device, swarm->launch.first_lost, UINT32_MAX, 2);
    device_copy(device, swarm->shown, swarm->bodies, swarm->room * (int)(sizeof gone / 4));
    swarm->time = 0;
    swarm->launch.lap_count = swarm->puller_count = 0;
}

static Puller puller_of(const Swarm *swarm, int slot) {
    Ephemeris *ephemeris = swarm->ephemeris;
    const Cohort *cohort = ephemeris->cohorts[slot];
    const bool is_volume = swarm->volume_of[slot] >= 0;
    const bool takes = ephemeris->charter->regime.laws.merge && ephemeris->radii[slot] > 0;
    return (Puller){.arc = hop_arc(&ephemeris->hop, slot),
                    .gm = ephemeris->forces.G * ephemeris->forces.mass[slot],
                    .radius = takes ? ephemeris->radii[slot] : -1,
                    .axes =
                        is_volume ? cohort_axes(cohort, ephemeris->hop.start) : basis_unturned(),
                    .spin_rate = cohort->spin_rate,
                    .reach = is_volume ? cohort->guise->reach_m : 0,
                    .body = ephemeris->charter->regime.hosted[slot],
                    .volume = swarm->volume_of[slot]};
}

/* Takes those that halted in the last launch to the end of its laps. */
static void laps_finish(Swarm *swarm) {
    Device *device = swarm->device;
    swarm_advance_args *launch = &swarm->sent;
    launch->from = launch->to;
    launch->resumes = true;
    for (uint32_t halted = launch->lap_count > 0; halted;) {
        device_download(device, &halted, launch->halted, sizeof halted);
        if (halted) {
            device_fill(device, launch->halted, 0, 1);
            device_run(device, &swarm_advance, launch, swarm->room, 1);
        }
    }
    launch->lap_count = 0;
}

/* Starts the laps that wait, so that the host can find the next ones meanwhile. */
static void laps_send(Swarm *swarm, Orbiter *to) {
    laps_finish(swarm);
    Device *device = swarm->device;
    swarm_advance_args launch = swarm->launch;
    launch.to = to;
    launch.fates = to == swarm->bodies ? launch.fates : NULL;
    device_upload(device, (void *)launch.laps, swarm->laps, (size_t)launch.lap_count * sizeof(Lap));
    device_upload(device, (void *)launch.pullers, swarm->pullers,
                  (size_t)swarm->puller_count * sizeof(Puller));
    device_run(device, &swarm_advance, &launch, swarm->room, 1);
    if (launch.turn > 0 || launch.lap_count > launch.most_steps) {
        swarm->sent = launch;
    }
    swarm->launch.lap_count = swarm->puller_count = 0;
}

static void laps_run(Swarm *swarm, Orbiter *to) {
    laps_send(swarm, to);
    laps_finish(swarm);
}

static void lap_add(Swarm *swarm, double end) {
    const Forces *forces = &swarm->ephemeris->forces;
    const Hop *hop = &swarm->ephemeris->hop;
    swarm->laps[swarm->launch.lap_count++] = (Lap){.start = swarm->time,
                                                   .length = end - swarm->time,
                                                   .hop_start = hop->start,
                                                   .hop_length = hop->length,
                                                   .first_puller = swarm->puller_count,
                                                   .puller_count = forces->source_count};
    for (int i = 0; i < forces->source_count; i++) {
        swarm->pullers[swarm->puller_count++] = puller_of(swarm, forces->live[i]);
    }
}

static bool laps_are_full(const Swarm *swarm) {
    const int count = swarm->launch.lap_count;
    const double steps =
        (swarm->time - swarm->laps[0].start) / swarm->ephemeris->charter->regime.usual_step;
    return count == MOST_LAPS || maxd(count, steps) * pulls_a_step(swarm) > LAUNCH_PULLS ||
           maxd(count, steps) * HALT_SHARES >= swarm->launch.most_steps ||
           swarm->puller_count + swarm->ephemeris->forces.source_count > swarm->puller_room;
}

bool swarm_approach(Swarm *swarm, double time, Error *error) {
    const Hop *hop = &swarm->ephemeris->hop;
    while (swarm->time < time && device_is_live(swarm->device)) {
        while (swarm->time == hop->end) {
            if (!ephemeris_hop(swarm->ephemeris, error)) {
                laps_finish(swarm);
                return false;
            }
        }
        const double laps = maxd(ceil((hop->end - swarm->time) / swarm->longest), 1);
        const double end = laps > 1 ? swarm->time + (hop->end - swarm->time) / laps : hop->end;
        if (end > time) {
            break;
        }
        lap_add(swarm, end);
        swarm->time = end;
        if (laps_are_full(swarm)) {
            laps_send(swarm, swarm->bodies);
        }
    }
    laps_finish(swarm);
    return true;
}

void swarm_show(Swarm *swarm, double time) {
    if (swarm->launch.lap_count > 0) {
        laps_run(swarm, swarm->bodies);
    }
    if (swarm->time < time && device_is_live(swarm->device)) {
        lap_add(swarm, time);
    }
    laps_run(swarm, swarm->shown);
}

bool swarm_check(const Swarm *swarm, double time, Error *error) {
    uint64_t lost;
    device_download(swarm->device, &lost, swarm->launch.first_lost, sizeof lost);
    if (!device_is_live(swarm->device) || lost == UINT64_MAX) {
        return true;
    }
    char room[ROSTER_NAME_SIZE];
    const char *name = roster_name(&swarm->ephemeris->charter->roster, (int)(lost / 2), room);
    return lost % 2 ? FAIL_RUNNING(error,
                                   "\"%s\" comes too close to a body with mass to follow, by time "
                                   "%g; give that a radius, so that they merge, or set softening",
                                   name, time)
                    : FAIL_RUNNING(error, NOT_FINITE_ADVICE, name, time);
}

void swarm_impacts(const Swarm *swarm, Impacts *impacts) {
    const Roster *roster = &swarm->ephemeris->charter->roster;
    SwarmFate *fates = memory_new(HARVEST_BODIES, sizeof *fates);
    Orbiter *bodies = memory_new(HARVEST_BODIES, sizeof *bodies);
    for (int first = 0; first < roster->count && device_is_live(swarm->device);
         first += HARVEST_BODIES) {
        const size_t count = (size_t)mini(HARVEST_BODIES, roster->count - first);
        device_download(swarm->device, fates, swarm->launch.fates + first, count * sizeof *fates);
        device_download(swarm->device, bodies, swarm->bodies + first, count * sizeof *bodies);
        for (size_t i = 0; i < count && device_is_live(swarm->device); i++) {
            char names[2][ROSTER_NAME_SIZE];
            if (fates[i].into >= 0) {
                impacts_add(impacts, (Impact){.time = fates[i].time,
                                              .kind = IMPACT_MERGE,
                                              .one = roster_name(roster, first + (int)i, names[0]),
                                              .other = roster_name(roster, fates[i].into, names[1]),
                                              .at = bodies[i].at,
                                              .speed = fates[i].speed});
            }
        }
    }
    free(fates);
    free(bodies);
}

static void fates_visit(Folio *folio, const Swarm *swarm, int all) {
    SwarmFate *fates = memory_new(HARVEST_BODIES, sizeof *fates);
    for (int first = 0; first < all; first += HARVEST_BODIES) {
        const size_t count = (size_t)mini(HARVEST_BODIES, all - first);
        device_download(swarm->device, fates, swarm->launch.fates + first, count * sizeof *fates);
        for (SwarmFate *fate = fates; fate < fates + count; fate++) {
            folio_int(folio, "fate.into", &fate->into, FATE_TOO_CLOSE, all - 1);
            if (fate->into >= 0) {
                FOLIO_DOUBLES(folio, "fate.time", fate->time);
                FOLIO_DOUBLES(folio, "fate.speed", fate->speed);
            }
        }
        if (folio_loads(folio)) {
            device_upload(swarm->device, swarm->launch.fates + first, fates, count * sizeof *fates);
        }
    }
    free(fates);
}

void swarm_visit(Folio *folio, Swarm *swarm) {
    const int count = swarm->ephemeris->charter->roster.count;
    if (swarm->launch.lap_count > 0) {
        laps_run(swarm, swarm->bodies);
    }
    folio_prefix(folio, "swarm.");
    FOLIO_DOUBLES(folio, "time", swarm->time);
    folio_require(folio, swarm->time >= swarm->ephemeris->hop.start &&
                             swarm->time <= mind(swarm->ephemeris->hop.end, folio_time(folio)));
    folio_device_doubles(folio, "bodies", swarm->bodies, (size_t)count * sizeof(Orbiter), HUGE_VAL);
    fates_visit(folio, swarm, count);
    uint64_t lost;
    device_download(swarm->device, &lost, swarm->launch.first_lost, sizeof lost);
    folio_bytes(folio, "first_lost", &lost, sizeof lost);
    if (folio_require(folio, lost == UINT64_MAX || lost / 2 < (uint64_t)count)) {
        device_upload(swarm->device, swarm->launch.first_lost, &lost, sizeof lost);
    }
}
