/* A step is one of RATTLE (Andersen 1983): half a kick; impulses, found by iteration, with which
 * the drift ends with the links whole; the drift; half a kick; and impulses that stop the links and
 * contacts from moving. All impulses lie along the restraints as they stand when they act, so
 * momentum and angular momentum are kept to rounding, and a spin is never drained. */
#include "orbit/ships/cruise.h"

#include "base/array.h"
#include "base/memory.h"
#include "orbit/unfused.h"

#include <string.h>

enum { MOST_ROUNDS = 24 };

/* In a step that is less than this share of its stride, ropes keep their last pulls. */
static const double BRIEF_STEP = 1.0 / 64;

Cruise cruise_new(const Armada *armada, const Firmament *firmament, Impacts *impacts) {
    const int mote_count = armada->rigging->rigid_count + armada->knot_count;
    const size_t motes = (size_t)mote_count + 1;
    const size_t bodies = (size_t)firmament->count + 1;
    const size_t tethers = (size_t)armada->tether_count + 1;
    return (Cruise){.armada = armada,
                    .rigging = armada->rigging,
                    .firmament = firmament,
                    .impacts = impacts,
                    .mote_count = mote_count,
                    .motes = memory_new(motes, sizeof(Mote)),
                    .convoys = memory_new(motes, sizeof(Convoy)),
                    .loomings = memory_new(bodies, sizeof(Looming)),
                    .links =
                        memory_new((size_t)armada->rigging->link_count + 1, sizeof(LinkStrain)),
                    .knots = memory_new((size_t)armada->knot_count + 1, sizeof(KnotStrain)),
                    .link_lengths = memory_new(tethers, sizeof(double)),
                    .anchors = memory_new(tethers, sizeof(Vec3d)),
                    .trials = memory_new(motes, sizeof(Emplacement)),
                    .upcoming = memory_new(bodies, sizeof(Looming))};
}

void cruise_free(Cruise *cruise) {
    void *const blocks[] = {
        cruise->motes,           cruise->convoys,      cruise->loomings,
        cruise->links,           cruise->knots,        cruise->link_lengths,
        cruise->anchors,         cruise->trials,       cruise->upcoming,
        cruise->meetings.items,  cruise->points.items, cruise->old_meetings.items,
        cruise->envelopes.items, cruise->pairs.items,  cruise->chain.items,
        cruise->old_points.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    restraints_free(&cruise->restraints);
}

static void items_copy(List *to, const List *from, size_t item_bytes) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++) {
        memcpy(list_add(to, item_bytes), (const char *)from->items + i * item_bytes, item_bytes);
    }
}

void cruise_copy(Cruise *to, const Cruise *from) {
    const size_t tethers = (size_t)from->armada->tether_count;
    to->time = from->time;
    to->last_step = from->last_step;
    to->stride = from->stride;
    memcpy(to->motes, from->motes, (size_t)from->mote_count * sizeof(Mote));
    memcpy(to->convoys, from->convoys, (size_t)from->mote_count * sizeof(Convoy));
    memcpy(to->loomings, from->loomings, (size_t)from->firmament->count * sizeof(Looming));
    memcpy(to->links, from->links, (size_t)from->rigging->link_count * sizeof(LinkStrain));
    memcpy(to->knots, from->knots, (size_t)from->armada->knot_count * sizeof(KnotStrain));
    memcpy(to->link_lengths, from->link_lengths, tethers * sizeof(double));
    memcpy(to->anchors, from->anchors, tethers * sizeof(Vec3d));
    items_copy(&to->meetings, &from->meetings, sizeof(PartMeeting));
    items_copy(&to->points, &from->points, sizeof(MeetingPoint));
}

int cruise_lost(const Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        const Mote *mote = &cruise->motes[i];
        const Convoy *convoy = &cruise->convoys[mote->convoy];
        const Vec3d all[] = {mote->at,     mote->velocity, mote->momentum,
                             mote->axes.z, convoy->at,     convoy->velocity};
        for (int k = 0; k < COUNT_OF(all); k++) {
            if (!isfinite(unfused_dot(all[k], all[k]))) {
                return i;
            }
        }
    }
    return -1;
}

int ship_first_rigid(const Cruise *cruise, int ship) {
    return ship < cruise->armada->ship_count
               ? cruise->rigging->mounts[cruise->armada->ships[ship].first_part].rigid
               : cruise->rigging->rigid_count;
}

Vec3d mote_spin(const Cruise *cruise, int rigid) {
    const Mote *mote = &cruise->motes[rigid];
    return inertia_divide(cruise->rigging->rigids[rigid].moments, &mote->axes, mote->momentum);
}

Emplacement mote_emplacement(const Mote *mote) {
    return (Emplacement){mote->at, mote->axes};
}

Orbiter motes_apart(const Cruise *cruise, int from, int to) {
    const Mote *a = &cruise->motes[from];
    const Mote *b = &cruise->motes[to];
    const Convoy *of_a = &cruise->convoys[a->convoy];
    const Convoy *of_b = &cruise->convoys[b->convoy];
    return (Orbiter){.at = vec3d_add(vec3d_sub(of_b->at, of_a->at), vec3d_sub(b->at, a->at)),
                     .velocity = vec3d_add(vec3d_sub(of_b->velocity, of_a->velocity),
                                           vec3d_sub(b->velocity, a->velocity))};
}

Orbiter mote_from_body(const Cruise *cruise, int mote, int body) {
    const Mote *it = &cruise->motes[mote];
    const Convoy *convoy = &cruise->convoys[it->convoy];
    const Looming *looming = &cruise->loomings[body];
    return (Orbiter){
        .at = vec3d_add(looming_offset(looming, convoy->at), it->at),
        .velocity = vec3d_add(vec3d_sub(convoy->velocity, looming->body.velocity), it->velocity)};
}

double rigid_ground_speed(const Cruise *cruise, int rigid, int body) {
    const Vec3d spin = cruise->loomings[body].body.spin;
    const Orbiter from = mote_from_body(cruise, rigid, body);
    const double reach = cruise->rigging->rigids[rigid].reach;
    return vec3d_length(vec3d_sub(from.velocity, vec3d_cross(spin, from.at))) +
           vec3d_length(vec3d_sub(mote_spin(cruise, rigid), spin)) * reach;
}

const char *cruise_body_name(const Cruise *cruise, int body, char room[ROSTER_NAME_SIZE]) {
    return roster_name(cruise->firmament->surroundings->roster, cruise->loomings[body].body.body,
                       room);
}

static void mote_try(Cruise *cruise, int i, double step) {
    const Mote *mote = &cruise->motes[i];
    cruise->trials[i].at = vec3d_step(mote->at, mote->velocity, step);
    if (i < cruise->rigging->rigid_count) {
        cruise->trials[i].axes =
            inertia_tumble(cruise->rigging->rigids[i].moments, &mote->axes, mote->momentum, step);
    }
}

void cruise_try(Cruise *cruise, double step) {
    for (int i = 0; i < cruise->mote_count; i++) {
        mote_try(cruise, i, step);
    }
}

void cruise_commit(Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        cruise->motes[i].at = cruise->trials[i].at;
        cruise->motes[i].axes = cruise->trials[i].axes;
    }
}

/* `lit_at` is a time within the step. */
static void kick(Cruise *cruise, double lit_at, double time) {
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        if (!mote_is_moored(cruise, i)) {
            mote->velocity = vec3d_step(mote->velocity, mote->tide, time);
            mote->momentum = vec3d_step(mote->momentum, mote->torque, time);
        }
    }
    burns_kick(cruise, lit_at, time);
    tethers_stir(cruise, time);
    tethers_pull(cruise, time);
}

/* Those of rows from `first` on, by their rates now. */
static void misses_set(Cruise *cruise, int first) {
    Restraint *rows = cruise->restraints.rows.items;
    for (int i = first; i < (int)cruise->restraints.rows.count; i++) {
        rows[i].miss = restraint_rate(&rows[i], cruise->motes) + rows[i].bias;
    }
}

static void trials_relax(Cruise *cruise, double step, bool are_contacts_met) {
    Restraints *restraints = &cruise->restraints;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (links_judge(cruise, step) && (round > 0 || are_contacts_met)) {
            return;
        }
        misses_set(cruise, restraints->holding);
        restraints_solve(restraints, cruise->motes);
        const int *firsts = restraints->firsts.items;
        for (int i = 0; i < cruise->rigging->rigid_count; i++) {
            if (firsts[i] < (int)restraints->rows.count) {
                mote_try(cruise, i, step);
            }
        }
    }
}

/* The links pass the change of the pulls on before it is tried, or it would whirl a light part. */
static void tethers_haul(Cruise *cruise, double step) {
    Restraints *restraints = &cruise->restraints;
    Restraint *rows = restraints->rows.items;
    for (int i = 0; i < restraints->holding; i++) {
        rows[i].miss = -restraint_rate(&rows[i], cruise->motes);
    }
    tethers_relax(cruise, step);
    for (int i = 0; i < restraints->holding; i++) {
        rows[i].miss += restraint_rate(&rows[i], cruise->motes);
    }
    misses_set(cruise, restraints->holding);
    restraints_solve(restraints, cruise->motes);
}

static void drift(Cruise *cruise, double step) {
    restraints_clear(&cruise->restraints);
    links_restrain(cruise, step, 1 / maxd(step, cruise->stride));
    contacts_restrain(cruise, step);
    restraints_prepare(&cruise->restraints, cruise->motes, cruise->rigging->rigid_count);
    cruise_try(cruise, step);
    trials_relax(cruise, step, (int)cruise->restraints.rows.count == cruise->restraints.holding);
    if (cruise->armada->tether_count && step >= BRIEF_STEP * cruise->stride) {
        tethers_haul(cruise, step);
        cruise_try(cruise, step);
        trials_relax(cruise, step, true);
    }
    contacts_remember(cruise, step);
    cruise_commit(cruise);
}

static void motion_restrain(Cruise *cruise, double step) {
    restraints_clear(&cruise->restraints);
    links_restrain(cruise, step, 0);
    contacts_restrain(cruise, 0);
    restraints_prepare(&cruise->restraints, cruise->motes, cruise->rigging->rigid_count);
    misses_set(cruise, 0);
    restraints_solve(&cruise->restraints, cruise->motes);
    contacts_remember(cruise, 0);
}

void cruise_arrive(Cruise *cruise) {
    burns_wake(cruise);
    for (bool is_fresh = cruise->time == 0;; is_fresh = true) {
        contacts_survey(cruise, is_fresh);
        const double time = maxd(0.5 * cruise->last_step, contacts_blow_time(cruise));
        motion_restrain(cruise, cruise->last_step);
        if (!cruise->impacts || cruise->time == 0 || !links_break(cruise, time)) {
            break;
        }
        /* A link does not pass on the load that breaks it. */
        const Restraint *rows = cruise->restraints.rows.items;
        for (size_t i = 0; i < cruise->restraints.rows.count; i++) {
            restraint_apply(&rows[i], -rows[i].impulse, cruise->motes);
        }
    }
    const bool is_jolted = burns_jolt(cruise);
    if (is_jolted) {
        motion_restrain(cruise, 0);
    }
    if (is_jolted || cruise->is_regrouped) {
        convoys_recenter(cruise);
        convoys_feel_gravity(cruise);
    }
    tethers_tie(cruise);
    convoys_moor(cruise);
    links_listen(cruise);
}

void cruise_step(Cruise *cruise, double end) {
    const double start = cruise->time;
    const double step = end - start;
    kick(cruise, start, 0.5 * step);
    convoys_fall(cruise, step);
    drift(cruise, step);
    cruise->time = end;
    cruise->last_step = step;
    memcpy(cruise->loomings, cruise->upcoming, (size_t)cruise->firmament->count * sizeof(Looming));
    convoys_carry(cruise);
    convoys_recenter(cruise);
    if (cruise_lost(cruise) >= 0) {
        return;
    }
    tethers_tie(cruise);
    tethers_land(cruise);
    convoys_feel_gravity(cruise);
    kick(cruise, start, 0.5 * step);
    cruise_arrive(cruise);
}
