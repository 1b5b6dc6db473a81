/* Finds when two of the host's bodies touch, and makes one of them. */
#include "orbit/gravity/totals.h"
#include "orbit/system/ephemeris.h"

#include <string.h>

/* A graze shorter than either of these shares may be missed. */
static const double GRAZE_OF_HOP = 1e-5;
static const double GRAZE_OF_SIZES = 0.01;

/* They touch within this share of the sum of their radii. */
static const double TOUCH = 1e-9;
/* A volume's ground is known less well, and its distance may be steeper than 1. */
static const double GROUND_TOUCH = 1e-4;
static const double GROUND_STEEPNESS = 2;

/* Below 0 once they touch. */
static double gap_at(Ephemeris *ephemeris, int one, int other, double time) {
    const Vec3d offset = vec3d_sub(hop_point(&ephemeris->hop, one, time).at,
                                   hop_point(&ephemeris->hop, other, time).at);
    const double sizes = ephemeris->radii[one] + ephemeris->radii[other];
    Landfall *landfall = ephemeris_flesh(ephemeris, other)->landfall;
    if (!landfall) {
        return vec3d_length(offset) - sizes * (1 + TOUCH);
    }
    const Basis axes = cohort_axes(ephemeris->cohorts[other], time);
    const double gap = landfall_gap(landfall, basis_into(&axes, offset)).gap_m;
    return (gap - ephemeris->radii[one] - GROUND_TOUCH * sizes) / GROUND_STEEPNESS;
}

/* The heavier comes second, so that its ground counts. */
static void pair_order(const Ephemeris *ephemeris, int pair[2]) {
    if (forces_outweighs(&ephemeris->forces, pair[0], pair[1])) {
        const int heavier = pair[0];
        pair[0] = pair[1];
        pair[1] = heavier;
    }
}

static double apart_in(const double *flat, const int pair[2]) {
    return sqrt(vec3d_chord2(slot_vector(flat, pair[0]), slot_vector(flat, pair[1])));
}

/* Steps of the gap over the most that it can close by never pass a touch. Returns its time, or one
 * past the hop. */
static double touch_time(Ephemeris *ephemeris, const int pair[2]) {
    const Hop *hop = &ephemeris->hop;
    const Cohort *cohort = ephemeris->cohorts[pair[1]];
    const bool has_ground = ephemeris_flesh(ephemeris, pair[1])->landfall;
    const double reach = has_ground ? cohort->guise->reach_m : ephemeris->radii[pair[1]];
    const double sizes = reach + ephemeris->radii[pair[0]];
    const double speed =
        maxd(apart_in(hop->from.v, pair), apart_in(hop->to.v, pair)) +
        0.5 * hop->length * maxd(apart_in(hop->from.a, pair), apart_in(hop->to.a, pair)) +
        (has_ground ? fabs(cohort->spin_rate) * sizes : 0);
    if (sizes == 0 || apart_in(hop->from.x, pair) - sizes > speed * hop->length) {
        return (double)INFINITY;
    }
    const double least = maxd(GRAZE_OF_HOP * hop->length, GRAZE_OF_SIZES * sizes / speed);
    double free_time = hop->start;
    for (double time = hop->start; free_time < hop->end;) {
        const double gap = gap_at(ephemeris, pair[0], pair[1], time);
        if (gap < 0) {
            for (double middle; (middle = 0.5 * (free_time + time)) > free_time && middle < time;) {
                *(gap_at(ephemeris, pair[0], pair[1], middle) < 0 ? &time : &free_time) = middle;
            }
            return time;
        }
        free_time = time;
        time = speed > 0 ? time + maxd(gap / speed, least) : hop->end;
        time = time > free_time ? mind(time, hop->end) : hop->end;
    }
    return (double)INFINITY;
}

void merge_foresee(Ephemeris *ephemeris) {
    const Forces *forces = &ephemeris->forces;
    double first = (double)INFINITY;
    for (int i = 1; i < forces->live_count; i++) {
        for (int j = 0; j < mini(i, forces->source_count); j++) {
            int pair[2] = {forces->live[i], forces->live[j]};
            pair_order(ephemeris, pair);
            const double time = touch_time(ephemeris, pair);
            if (time < first) {
                first = time;
                memcpy(ephemeris->touching, pair, sizeof pair);
            }
        }
    }
    if (isfinite(first)) {
        hop_cut(&ephemeris->hop, first);
    }
}

static void pair_merge(Ephemeris *ephemeris, const int pair[2]) {
    const Hop *hop = &ephemeris->hop;
    const Rendezvous rendezvous = ephemeris_rendezvous(ephemeris, pair[0], pair[1]);
    Orbiter bodies[] = {ephemeris_body(ephemeris, pair[0], hop->end),
                        ephemeris_body(ephemeris, pair[1], hop->end)};
    rendezvous_merge(&rendezvous, &bodies[0], &bodies[1], ephemeris->impacts);
    for (int k = 0; k < 2; k++) {
        slot_set(hop->to.x, pair[k], bodies[k].at);
        slot_set(hop->to.v, pair[k], bodies[k].velocity);
        ephemeris->forces.mass[pair[k]] = bodies[k].mass;
        ephemeris->radii[pair[k]] = bodies[k].radius;
    }
    forces_drop(&ephemeris->forces, pair[0]);
}

static bool overlap_find(Ephemeris *ephemeris, int pair[2]) {
    const Forces *forces = &ephemeris->forces;
    for (int i = 1; i < forces->live_count; i++) {
        for (int j = 0; j < mini(i, forces->source_count); j++) {
            pair[0] = forces->live[i];
            pair[1] = forces->live[j];
            pair_order(ephemeris, pair);
            if (gap_at(ephemeris, pair[0], pair[1], ephemeris->hop.end) < 0) {
                return true;
            }
        }
    }
    return false;
}

void merges_make(Ephemeris *ephemeris) {
    Hop *hop = &ephemeris->hop;
    int *pair = ephemeris->touching;
    const Totals before = forces_totals(&ephemeris->forces, hop->end, hop->to.x, hop->to.v);
    for (bool is_due = pair[0] >= 0; is_due || overlap_find(ephemeris, pair); is_due = false) {
        pair_merge(ephemeris, pair);
    }
    pair[0] = -1;
    const Totals after = forces_totals(&ephemeris->forces, hop->end, hop->to.x, hop->to.v);
    totals_add_loss(&ephemeris->taken, &before, &after);
    forces_pull(&ephemeris->forces, hop->end, hop->to.x, hop->to.a);
}
