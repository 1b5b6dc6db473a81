/* Chooses each hop's length, and watches over its result. */
#include "orbit/system/ephemeris.h"

#include "base/memory.h"
#include "orbit/gravity/totals.h"

#include <stdlib.h>

/* A hop may be this much longer to land on the duration. */
static const double STRETCH = 1e-9;
static const double MOST_HOPS = 1e11;

Rendezvous ephemeris_rendezvous(const Ephemeris *ephemeris, int one, int other) {
    const Charter *charter = ephemeris->charter;
    const int *hosted = charter->regime.hosted;
    return (Rendezvous){&charter->roster, hosted[one], hosted[other], ephemeris->hop.end};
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
    for (int slot = 0; slot < forces->count; slot++) {
        const int index = charter->regime.hosted[slot];
        const Orbiter *body = &charter->roster.bodies[index];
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
        .forces = forces_new(&charter->roster, regime->hosted, regime->hosted_count, &regime->laws),
        .radii = memory_new(room, sizeof(double)),
        .cohorts = (const Cohort **)memory_new(room, sizeof(void *)),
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
    forces_free(&ephemeris->forces);
    free(ephemeris->radii);
    free((void *)ephemeris->cohorts);
    *ephemeris = (Ephemeris){0};
}

void ephemeris_restart(Ephemeris *ephemeris) {
    const Ephemeris fresh =
        ephemeris_new(ephemeris->charter, ephemeris->fleshes, ephemeris->impacts);
    ephemeris_free(ephemeris);
    *ephemeris = fresh;
}

static bool end_choose(Ephemeris *ephemeris, double *end, Error *error) {
    const Laws *laws = &ephemeris->charter->regime.laws;
    const Hop *hop = &ephemeris->hop;
    if (hop->radau) {
        const Haste haste = forces_haste(&ephemeris->forces, hop->to.x, hop->to.v);
        const double length = ephemeris->charter->regime.turn * haste.time;
        if (!(length > SHORTEST_STEP_SHARE * hop->end) || ephemeris->hops > MOST_HOPS) {
            const Rendezvous rendezvous = ephemeris_rendezvous(ephemeris, haste.one, haste.other);
            return rendezvous_refuse(&rendezvous, error);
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
            const Charter *charter = ephemeris->charter;
            char name[ROSTER_NAME_SIZE];
            return FAIL_RUNNING(error, NOT_FINITE_ADVICE,
                                roster_name(&charter->roster, charter->regime.hosted[i / 3], name),
                                ephemeris->hop.end);
        }
    }
    return true;
}

bool ephemeris_hop(Ephemeris *ephemeris, Error *error) {
    const bool merges = ephemeris->has_sizes && ephemeris->charter->regime.laws.merge;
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
    totals_add(&totals, &ephemeris->taken);
    return totals;
}

void ephemeris_visit(Folio *folio, Ephemeris *ephemeris, const char *prefix) {
    Forces *forces = &ephemeris->forces;
    int *pair = ephemeris->touching;
    folio_prefix(folio, prefix);
    forces_visit(folio, forces);
    hop_visit(folio, &ephemeris->hop);
    FOLIO_ARRAY(folio, "radius", ephemeris->radii, forces->count);
    FOLIO_DOUBLES(folio, "hops", ephemeris->hops);
    FOLIO_DOUBLES(folio, "ticks", ephemeris->ticks);
    FOLIO_DOUBLES(folio, "taken", ephemeris->taken);
    for (int k = 0; k < 2; k++) {
        folio_int(folio, "touching", &pair[k], -1, forces->count - 1);
    }
    folio_require(folio,
                  ephemeris->ticks >= 0 &&
                      (pair[0] < 0 || (pair[0] != pair[1] && forces_is_live(forces, pair[0]) &&
                                       forces_is_live(forces, pair[1]))));
}
