/* Chooses each hop's length, and watches over its result. */
#include "orbit/system/ephemeris.h"

#include "base/memory.h"
#include "math/elementary.h"

#include <stdlib.h>

/* A hop that is less than this share of the time so far has too few digits. */
static const double SHORTEST_HOP = 0x1p-50;
/* A hop may be this much longer to land on the duration. */
static const double STRETCH = 1e-9;
static const double MOST_HOPS = 1e11;

const char *ephemeris_name(const Ephemeris *ephemeris, int slot, char room[ROSTER_NAME_SIZE]) {
    const Charter *charter = ephemeris->charter;
    return roster_name(&charter->roster, charter->regime.hosted[slot], room);
}

const Flesh *ephemeris_flesh(const Ephemeris *ephemeris, int slot) {
    return &ephemeris->fleshes[ephemeris->cohorts[slot] - ephemeris->charter->roster.cohorts];
}

static const PsiView *field_of(const Ephemeris *ephemeris, int slot) {
    const Embodiment *embodiment = ephemeris_flesh(ephemeris, slot)->embodiment;
    return embodiment ? embodiment->host_field : NULL;
}

static void slots_fill(Ephemeris *ephemeris) {
    const Charter *charter = ephemeris->charter;
    Forces *forces = &ephemeris->forces;
    forces->live_count = charter->regime.source_count;
    for (int slot = 0; slot < forces->count; slot++) {
        const int index = charter->regime.hosted[slot];
        const Orbiter *body = &charter->roster.bodies[index];
        forces->mass[slot] = body->mass;
        forces->live[body->mass > 0 ? forces->source_count++ : forces->live_count++] = slot;
        ephemeris->radii[slot] = body->radius;
        ephemeris->has_sizes |= body->radius > 0;
        ephemeris->cohorts[slot] = roster_cohort(&charter->roster, index);
        if (field_of(ephemeris, slot)) {
            forces->rotors[forces->rotor_count++] =
                (Rotor){slot, ephemeris->cohorts[slot], field_of(ephemeris, slot)};
        }
    }
}

Ephemeris ephemeris_new(const Charter *charter, const Flesh *fleshes, Impacts *impacts) {
    const Regime *regime = &charter->regime;
    const size_t room = (size_t)regime->hosted_count + 1;
    Ephemeris ephemeris = {
        .charter = charter,
        .fleshes = fleshes,
        .impacts = impacts,
        .forces = {.G = regime->laws.G,
                   .softening = regime->laws.softening,
                   .count = regime->hosted_count,
                   .mass = memory_new(room, sizeof(double)),
                   .live = memory_new(room, sizeof(int)),
                   .rotors = memory_new(room, sizeof(Rotor))},
        .radii = memory_new(room, sizeof(double)),
        .cohorts = (const Cohort **)memory_new(room, sizeof(void *)),
        /* Term n of the series of a pull is about (length / 4 haste)ⁿ. */
        .turn = 4 * (double)math_pow((float)regime->laws.tolerance, 1.0f / RADAU_NODES),
        .touching = {-1, -1}};
    slots_fill(&ephemeris);
    ephemeris.hop = hop_new(forces_size(&ephemeris.forces), regime->laws.integrator);
    const Instant *first = &ephemeris.hop.to;
    for (int slot = 0; slot < regime->hosted_count; slot++) {
        slot_set(first->x, slot, charter->roster.bodies[regime->hosted[slot]].at);
        slot_set(first->v, slot, charter->roster.bodies[regime->hosted[slot]].velocity);
    }
    forces_pull(&ephemeris.forces, 0, first->x, first->a);
    return ephemeris;
}

void ephemeris_free(Ephemeris *ephemeris) {
    hop_free(&ephemeris->hop);
    free(ephemeris->forces.mass);
    free(ephemeris->forces.live);
    free(ephemeris->forces.rotors);
    free(ephemeris->radii);
    free((void *)ephemeris->cohorts);
    *ephemeris = (Ephemeris){0};
}

static bool haste_refuse(const Ephemeris *ephemeris, Haste haste, Error *error) {
    char one[ROSTER_NAME_SIZE];
    char other[ROSTER_NAME_SIZE];
    const double time = ephemeris->hop.end;
    error_set(error, time > 0 ? ERROR_RUNNING : ERROR_INPUT,
              "\"%s\" and \"%s\" %s at time %g; give them a radius, so that they merge, or set "
              "softening",
              ephemeris_name(ephemeris, haste.other, other),
              ephemeris_name(ephemeris, haste.one, one),
              time > 0 ? "come too close to follow" : "are at one place", time);
    return false;
}

static bool end_choose(Ephemeris *ephemeris, double *end, Error *error) {
    const Laws *laws = &ephemeris->charter->regime.laws;
    const Hop *hop = &ephemeris->hop;
    if (hop->radau) {
        const Haste haste = forces_haste(&ephemeris->forces, hop->to.x, hop->to.v);
        const double length = ephemeris->turn * haste.time;
        if (!(length > SHORTEST_HOP * hop->end) || ephemeris->hops > MOST_HOPS) {
            return haste_refuse(ephemeris, haste, error);
        }
        /* With nothing to hurry it, it doubles the time, which keeps its arc's digits. */
        const double idle = maxd(maxd(laws->duration, hop->end), 1 / SYSTEM_LARGEST);
        *end = hop->end + mind(laws->step, mind(length, idle));
    } else {
        ephemeris->ticks += (ephemeris->ticks + 1 - STRETCH) * laws->step <= hop->end;
        *end = (ephemeris->ticks + 1) * laws->step;
    }
    if (hop->end < laws->duration && *end + STRETCH * (*end - hop->end) >= laws->duration) {
        *end = laws->duration;
    }
    return true;
}

static bool finite_check(const Ephemeris *ephemeris, Error *error) {
    const Instant *to = &ephemeris->hop.to;
    for (int i = 0; i < 3 * ephemeris->forces.count; i++) {
        if (!isfinite(to->x[i]) || !isfinite(to->v[i])) {
            char name[ROSTER_NAME_SIZE];
            return FAIL_RUNNING(error, NOT_FINITE_ADVICE, ephemeris_name(ephemeris, i / 3, name),
                                ephemeris->hop.end);
        }
    }
    return true;
}

bool ephemeris_hop(Ephemeris *ephemeris, Error *error) {
    const bool merges = ephemeris->has_sizes && ephemeris->charter->laws.merge;
    if (merges && (ephemeris->hops == 0 || ephemeris->touching[0] >= 0)) {
        merges_make(ephemeris);
    }
    double end = 0;
    if (!end_choose(ephemeris, &end, error)) {
        return false;
    }
    hop_take(&ephemeris->hop, &ephemeris->forces, end);
    ephemeris->hops++;
    if (!finite_check(ephemeris, error)) {
        return false;
    }
    if (merges) {
        merge_foresee(ephemeris);
    }
    return true;
}

bool ephemeris_reach(Ephemeris *ephemeris, double time, Error *error) {
    while (ephemeris->hop.end < time) {
        if (!ephemeris_hop(ephemeris, error)) {
            return false;
        }
    }
    return true;
}

Orbiter ephemeris_body(Ephemeris *ephemeris, int slot, double time) {
    const HopPoint point = hop_point(&ephemeris->hop, slot, time);
    return (Orbiter){point.at, point.velocity, ephemeris->forces.mass[slot],
                     ephemeris->radii[slot]};
}

Attractor ephemeris_attractor(Ephemeris *ephemeris, int slot, double time) {
    const HopPoint point = hop_point(&ephemeris->hop, slot, time);
    const Cohort *cohort = ephemeris->cohorts[slot];
    return (Attractor){.body = ephemeris->charter->regime.hosted[slot],
                       .at = point.at,
                       .velocity = point.velocity,
                       .acceleration = point.acceleration,
                       .gm = ephemeris->forces.G * ephemeris->forces.mass[slot],
                       .radius = ephemeris->radii[slot],
                       .axes = cohort_axes(cohort, time),
                       .spin = vec3d_scale(cohort->spin_axis, cohort->spin_rate),
                       .field = field_of(ephemeris, slot)};
}

Totals ephemeris_totals(Ephemeris *ephemeris, double time) {
    const int size = ephemeris->hop.size;
    double *x = memory_new(2 * (size_t)size + 1, sizeof *x);
    double *v = x + size;
    for (int slot = 0; slot < size / 3; slot++) {
        const HopPoint point = hop_point(&ephemeris->hop, slot, time);
        slot_set(x, slot, point.at);
        slot_set(v, slot, point.velocity);
    }
    Totals totals = forces_totals(&ephemeris->forces, time, x, v);
    free(x);
    totals.kinetic += ephemeris->taken.kinetic;
    totals.potential += ephemeris->taken.potential;
    totals.angular_momentum = vec3d_add(totals.angular_momentum, ephemeris->taken.angular_momentum);
    return totals;
}
