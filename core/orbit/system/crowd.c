/* Steps are powers of two that divide the time, so many end together and share one foretelling of
 * the rest (McMillan 1986). Two bodies merge at the end of the first step that finds them touching.
 */
#include "orbit/system/crowd.h"

#include "base/memory.h"
#include "orbit/gravity/hermite.h"
#include "orbit/gravity/totals.h"

#include <stdlib.h>

/* Fewer pairs than this do not repay waking the threads. */
enum { PARALLEL_PAIRS = 1 << 14 };

static const double FIRST_STEP_SHARE = 1.0 / 8;
/* In distances between the two. */
static const double MERGE_FELT = 8;
/* Its square is still a double. */
static const double SHORTEST_STEP = 1e-150;

struct Crowd {
    const Charter *charter;
    Impacts *impacts;
    Forces forces; /* its slots are the roster's places */
    double *radii;
    HermiteStep *steps;
    bool has_begun;
    Totals taken; /* by merges */

    double time; /* when the steps of these ended */
    int *due, due_count;
    int *near;          /* to a merge */
    HermiteTug *tugs;   /* by body */
    HermitePack *packs; /* of those with mass, at that time */
};

Crowd *crowd_new(const Charter *charter, Impacts *impacts) {
    const size_t room = (size_t)charter->roster.count + 1;
    Crowd *crowd = memory_new(1, sizeof *crowd);
    *crowd = (Crowd){.charter = charter,
                     .impacts = impacts,
                     .radii = memory_new(room, sizeof(double)),
                     .steps = memory_new(room, sizeof(HermiteStep)),
                     .due = memory_new(room, sizeof(int)),
                     .near = memory_new(room, sizeof(int)),
                     .tugs = memory_new(room, sizeof(HermiteTug)),
                     .packs = memory_new(room / HERMITE_LANES + 1, sizeof(HermitePack))};
    crowd_restart(crowd);
    return crowd;
}

void crowd_free(Crowd *crowd) {
    if (crowd) {
        forces_free(&crowd->forces);
        free(crowd->radii);
        free(crowd->steps);
        free(crowd->due);
        free(crowd->near);
        free(crowd->tugs);
        free(crowd->packs);
    }
    free(crowd);
}

/* Until its first step is chosen, it goes straight on. */
static void body_put(Crowd *crowd, int body, const Orbiter *state) {
    crowd->forces.mass[body] = state->mass;
    crowd->radii[body] = state->radius;
    crowd->steps[body] = (HermiteStep){crowd->time, 1, {state->at, state->velocity}};
}

void crowd_restart(Crowd *crowd) {
    const Roster *roster = &crowd->charter->roster;
    const Regime *regime = &crowd->charter->regime;
    forces_free(&crowd->forces);
    crowd->forces = forces_new(roster, regime->hosted, roster->count, &regime->laws);
    crowd->has_begun = false;
    crowd->taken = (Totals){0};
    crowd->time = 0;
    for (int body = 0; body < roster->count; body++) {
        body_put(crowd, body, &roster->bodies[body]);
    }
}

Orbiter crowd_body(const Crowd *crowd, int body, double time) {
    const HopPoint point = hermite_point(&crowd->steps[body], time);
    return (Orbiter){point.at, point.velocity, crowd->forces.mass[body], crowd->radii[body]};
}

static HermiteField field_foretell(Crowd *crowd) {
    const Forces *forces = &crowd->forces;
    const int packs = (forces->source_count + HERMITE_LANES - 1) / HERMITE_LANES;
    crowd->packs[maxi(packs - 1, 0)] = (HermitePack){0};
    for (int i = 0; i < forces->source_count; i++) {
        const int body = forces->live[i];
        const HopPoint point = hermite_point(&crowd->steps[body], crowd->time);
        hermite_pack_set(crowd->packs, i, body, &point, forces->G * forces->mass[body],
                         crowd->radii[body]);
    }
    return (HermiteField){crowd->packs, packs, forces->softening};
}

static void tugs_find(Crowd *crowd, const int *bodies, int count) {
    const Forces *forces = &crowd->forces;
    const HermiteField field = field_foretell(crowd);
#pragma omp parallel for schedule(static) if (count * forces->source_count > PARALLEL_PAIRS)
    for (int i = 0; i < count; i++) {
        const int body = bodies[i];
        const HopPoint point = hermite_point(&crowd->steps[body], crowd->time);
        crowd->tugs[body] =
            hermite_tug(&field, body, &point, forces->G * forces->mass[body], crowd->radii[body]);
    }
}

/* The body with mass whose surface is nearest to this one's, and the gap between them. */
static double nearest_find(const Crowd *crowd, int body, int *nearest) {
    const Orbiter own = crowd_body(crowd, body, crowd->time);
    const bool merges = crowd->charter->regime.laws.merge;
    double least = (double)INFINITY;
    *nearest = body;
    for (int i = 0; i < crowd->forces.source_count; i++) {
        const int other = crowd->forces.live[i];
        const Orbiter its = crowd_body(crowd, other, crowd->time);
        const double gap =
            sqrt(vec3d_chord2(own.at, its.at)) - (merges ? own.radius + its.radius : 0);
        if (other != body && gap < least) {
            least = gap;
            *nearest = other;
        }
    }
    return least;
}

static bool length_choose(const Crowd *crowd, int body, double longest, double *length,
                          Error *error) {
    const Charter *charter = crowd->charter;
    const HermiteTug *tug = &crowd->tugs[body];
    const double wanted =
        mind(charter->regime.laws.step, mind(charter->regime.turn * tug->haste, longest));
    if (!(wanted > maxd(SHORTEST_STEP_SHARE * crowd->time, SHORTEST_STEP))) {
        Rendezvous rendezvous = {&charter->roster, body, body, crowd->time};
        nearest_find(crowd, body, &rendezvous.other);
        return rendezvous_refuse(&rendezvous, error);
    }
    int exponent;
    frexp(wanted, &exponent);
    *length = ldexp(0.5, exponent);
    while (floor(crowd->time / *length) * *length != crowd->time) {
        *length /= 2;
    }
    return true;
}

static bool finite_check(const Crowd *crowd, int body, Error *error) {
    const Vec3d *terms = crowd->steps[body].terms;
    double sum = 0;
    for (int p = 0; p < HERMITE_TERMS; p++) {
        sum += terms[p].x + terms[p].y + terms[p].z;
    }
    char name[ROSTER_NAME_SIZE];
    return isfinite(sum) ||
           FAIL_RUNNING(error, NOT_FINITE_ADVICE, roster_name(&crowd->charter->roster, body, name),
                        crowd->time);
}

/* A snap needs the accelerations, so the tugs are found twice. */
static bool steps_begin(Crowd *crowd, const int *bodies, int count, Error *error) {
    for (int pass = 0; pass < 2; pass++) {
        tugs_find(crowd, bodies, count);
        for (const int *body = bodies; body < bodies + count; body++) {
            const HermiteTug *tug = &crowd->tugs[*body];
            const HopPoint point = hermite_point(&crowd->steps[*body], crowd->time);
            const double longest = FIRST_STEP_SHARE * crowd->charter->regime.turn * tug->haste;
            double length = 0;
            if (!length_choose(crowd, *body, mind(longest, SYSTEM_LARGEST), &length, error)) {
                return false;
            }
            crowd->steps[*body] = hermite_first(crowd->time, length, &point, tug);
            if (!finite_check(crowd, *body, error)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds so many times what the totals have for this body's being among the live ones. */
static void taken_add(Crowd *crowd, int body, double times) {
    const Forces *forces = &crowd->forces;
    const Orbiter own = crowd_body(crowd, body, crowd->time);
    const double mass = times * own.mass;
    for (int i = 0; i < forces->source_count && own.mass > 0; i++) {
        const int other = forces->live[i];
        const Vec3d offset = vec3d_sub(crowd_body(crowd, other, crowd->time).at, own.at);
        crowd->taken.potential -= other == body ? 0 : mass * forces_depth(forces, other, offset);
    }
    crowd->taken.kinetic += 0.5 * mass * vec3d_dot(own.velocity, own.velocity);
    crowd->taken.angular_momentum =
        vec3d_step(crowd->taken.angular_momentum, vec3d_cross(own.at, own.velocity), mass);
}

/* Returns the one that is left. */
static int pair_merge(Crowd *crowd, int one, int other) {
    const bool is_kept = forces_outweighs(&crowd->forces, one, other);
    const int lost = is_kept ? other : one;
    const int kept = is_kept ? one : other;
    const bool changes = crowd->forces.mass[lost] > 0;
    Orbiter states[] = {crowd_body(crowd, lost, crowd->time), crowd_body(crowd, kept, crowd->time)};
    rendezvous_merge(&(Rendezvous){&crowd->charter->roster, lost, kept, crowd->time}, &states[0],
                     &states[1], crowd->impacts);
    taken_add(crowd, lost, 1);
    forces_drop(&crowd->forces, lost);
    body_put(crowd, lost, &states[0]);
    if (changes) {
        taken_add(crowd, kept, 1);
        body_put(crowd, kept, &states[1]);
        taken_add(crowd, kept, -1);
    }
    return kept;
}

/* Ends the steps of all that are near the two, whose merge changes their pull at a stroke. Returns
 * how many it has put in `near`. */
static int steps_halt(Crowd *crowd, int one, int other) {
    const Vec3d at = crowd_body(crowd, one, crowd->time).at;
    const double reach =
        MERGE_FELT * MERGE_FELT * vec3d_chord2(at, crowd_body(crowd, other, crowd->time).at);
    int count = 0;
    for (int i = 0; i < crowd->forces.live_count; i++) {
        const int body = crowd->forces.live[i];
        if (vec3d_chord2(at, crowd_body(crowd, body, crowd->time).at) <= reach) {
            crowd->near[count++] = body;
        }
    }
    tugs_find(crowd, crowd->near, count);
    for (const int *body = crowd->near; body < crowd->near + count; body++) {
        HermiteStep *step = &crowd->steps[*body];
        if (step->start < crowd->time) {
            hermite_cut(step, crowd->time);
            hermite_next(step, &crowd->tugs[*body], step->length);
        }
    }
    return count;
}

/* Merges it with all that it touches. */
static bool touches_merge(Crowd *crowd, int body, Error *error) {
    bool may_touch =
        crowd->charter->regime.laws.merge && crowd->tugs[body].touches && crowd->radii[body] >= 0;
    for (int other; may_touch && nearest_find(crowd, body, &other) < 0;) {
        may_touch = crowd->forces.mass[body] > 0;
        const int halted = may_touch && crowd->has_begun ? steps_halt(crowd, body, other) : 0;
        body = pair_merge(crowd, body, other);
        int left = 0;
        for (int i = 0; i < halted; i++) {
            crowd->near[left] = crowd->near[i];
            left += crowd->radii[crowd->near[i]] >= 0;
        }
        if (left > 0 && !steps_begin(crowd, crowd->near, left, error)) {
            return false;
        }
    }
    return true;
}

static bool crowd_begin(Crowd *crowd, Error *error) {
    const Forces *forces = &crowd->forces;
    tugs_find(crowd, forces->live, forces->live_count);
    for (int body = 0; body < forces->count; body++) {
        if (!touches_merge(crowd, body, error)) {
            return false;
        }
    }
    crowd->has_begun = true;
    return steps_begin(crowd, forces->live, forces->live_count, error);
}

/* Lists those whose steps end first, and returns when. */
static double due_list(Crowd *crowd) {
    double first = (double)INFINITY;
    for (int i = 0; i < crowd->forces.live_count; i++) {
        const int body = crowd->forces.live[i];
        const double end = crowd->steps[body].start + crowd->steps[body].length;
        if (end <= first) {
            crowd->due_count = end < first ? 0 : crowd->due_count;
            crowd->due[crowd->due_count++] = body;
            first = end;
        }
    }
    return first;
}

static bool due_advance(Crowd *crowd, Error *error) {
    tugs_find(crowd, crowd->due, crowd->due_count);
    for (const int *body = crowd->due; body < crowd->due + crowd->due_count; body++) {
        HermiteStep *step = &crowd->steps[*body];
        double length = 0;
        if (!length_choose(crowd, *body, 2 * step->length, &length, error)) {
            return false;
        }
        hermite_next(step, &crowd->tugs[*body], length);
        if (!finite_check(crowd, *body, error)) {
            return false;
        }
    }
    for (int i = 0; i < crowd->due_count; i++) {
        if (!touches_merge(crowd, crowd->due[i], error)) {
            return false;
        }
    }
    return true;
}

bool crowd_reach(Crowd *crowd, double time, Error *error) {
    if (!crowd->has_begun && !crowd_begin(crowd, error)) {
        return false;
    }
    for (double end; (end = due_list(crowd)) <= time;) {
        crowd->time = end;
        if (!due_advance(crowd, error)) {
            return false;
        }
    }
    return true;
}

Totals crowd_totals(const Crowd *crowd, double time) {
    const int size = forces_size(&crowd->forces);
    double *x = memory_new(2 * (size_t)size + 1, sizeof *x);
    for (int body = 0; body < crowd->forces.count; body++) {
        const Orbiter state = crowd_body(crowd, body, time);
        slot_set(x, body, state.at);
        slot_set(x + size, body, state.velocity);
    }
    Totals totals = forces_totals(&crowd->forces, time, x, x + size);
    free(x);
    totals_add(&totals, &crowd->taken);
    return totals;
}

void crowd_visit(Folio *folio, Crowd *crowd) {
    folio_prefix(folio, "crowd.");
    forces_visit(folio, &crowd->forces);
    FOLIO_ARRAY(folio, "radius", crowd->radii, crowd->forces.count);
    FOLIO_DOUBLES(folio, "time", crowd->time);
    FOLIO_DOUBLES(folio, "taken", crowd->taken);
    for (HermiteStep *step = crowd->steps; step < crowd->steps + crowd->forces.count; step++) {
        FOLIO_DOUBLES(folio, "step.start", step->start);
        FOLIO_DOUBLES(folio, "step.length", step->length);
        FOLIO_DOUBLES(folio, "step.terms", step->terms);
        folio_require(folio,
                      step->start >= 0 && step->start <= folio_time(folio) && step->length > 0);
    }
    crowd->has_begun = true;
}
