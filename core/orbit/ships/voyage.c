/* A step is one of RATTLE (Andersen 1983): half a kick; impulses, found by iteration, with which
 * the drift ends with the links whole; the drift; half a kick; and impulses that stop the links and
 * contacts from moving. All impulses lie along the restraints as they stand when they act, so
 * momentum and angular momentum are kept to rounding, and a spin is never drained. */
#include "orbit/ships/voyage.h"

#include "base/array.h"
#include "base/memory.h"

#include <string.h>

enum { MOST_ROUNDS = 24 };

/* In a step that is less than this share of its stride, ropes keep their last pulls. */
static const double BRIEF_STEP = 1.0 / 64;

Voyage voyage_new(const Armada *armada, const Firmament *firmament, Impacts *impacts) {
    const int mote_count = armada->rigging->rigid_count + armada->knot_count;
    const size_t motes = (size_t)mote_count + 1;
    const size_t bodies = (size_t)firmament->count + 1;
    const size_t tethers = (size_t)armada->tether_count + 1;
    return (Voyage){.armada = armada,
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
                    .trials = memory_new(motes, sizeof(Stance)),
                    .upcoming = memory_new(bodies, sizeof(Looming))};
}

void voyage_free(Voyage *voyage) {
    void *const blocks[] = {
        voyage->motes,           voyage->convoys,      voyage->loomings,
        voyage->links,           voyage->knots,        voyage->link_lengths,
        voyage->anchors,         voyage->trials,       voyage->upcoming,
        voyage->meetings.items,  voyage->points.items, voyage->old_meetings.items,
        voyage->envelopes.items, voyage->pairs.items,  voyage->chain.items,
        voyage->roots.items};
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    restraints_free(&voyage->restraints);
}

static void items_copy(List *to, const List *from, size_t item_bytes) {
    to->count = 0;
    for (size_t i = 0; i < from->count; i++) {
        memcpy(list_add(to, item_bytes), (const char *)from->items + i * item_bytes, item_bytes);
    }
}

void voyage_copy(Voyage *to, const Voyage *from) {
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
    items_copy(&to->meetings, &from->meetings, sizeof(Meeting));
    items_copy(&to->points, &from->points, sizeof(MeetingPoint));
}

int voyage_lost(const Voyage *voyage) {
    for (int i = 0; i < voyage->mote_count; i++) {
        const Mote *mote = &voyage->motes[i];
        const Convoy *convoy = &voyage->convoys[mote->convoy];
        const Vec3d all[] = {mote->at,     mote->velocity, mote->momentum,
                             mote->axes.z, convoy->at,     convoy->velocity};
        for (int k = 0; k < COUNT_OF(all); k++) {
            if (!isfinite(all[k].x * all[k].x + all[k].y * all[k].y + all[k].z * all[k].z)) {
                return i;
            }
        }
    }
    return -1;
}

Vec3d mote_spin(const Voyage *voyage, int rigid) {
    const Mote *mote = &voyage->motes[rigid];
    return inertia_divide(voyage->rigging->rigids[rigid].moments, &mote->axes, mote->momentum);
}

Stance mote_stance(const Mote *mote) {
    return (Stance){mote->at, mote->axes};
}

Orbiter motes_apart(const Voyage *voyage, int from, int to) {
    const Mote *a = &voyage->motes[from];
    const Mote *b = &voyage->motes[to];
    const Convoy *of_a = &voyage->convoys[a->convoy];
    const Convoy *of_b = &voyage->convoys[b->convoy];
    return (Orbiter){.at = vec3d_add(vec3d_sub(of_b->at, of_a->at), vec3d_sub(b->at, a->at)),
                     .velocity = vec3d_add(vec3d_sub(of_b->velocity, of_a->velocity),
                                           vec3d_sub(b->velocity, a->velocity))};
}

Orbiter mote_from_body(const Voyage *voyage, int mote, int body) {
    const Mote *it = &voyage->motes[mote];
    const Convoy *convoy = &voyage->convoys[it->convoy];
    const Looming *looming = &voyage->loomings[body];
    return (Orbiter){
        .at = vec3d_add(looming_offset(looming, convoy->at), it->at),
        .velocity = vec3d_add(vec3d_sub(convoy->velocity, looming->body.velocity), it->velocity)};
}

const char *voyage_body_name(const Voyage *voyage, int body, char room[ROSTER_NAME_SIZE]) {
    return roster_name(voyage->firmament->surroundings->roster, voyage->loomings[body].body.body,
                       room);
}

static void mote_try(Voyage *voyage, int i, double step) {
    const Mote *mote = &voyage->motes[i];
    voyage->trials[i].at = vec3d_step(mote->at, mote->velocity, step);
    if (i < voyage->rigging->rigid_count) {
        voyage->trials[i].axes =
            inertia_tumble(voyage->rigging->rigids[i].moments, &mote->axes, mote->momentum, step);
    }
}

void voyage_try(Voyage *voyage, double step) {
    for (int i = 0; i < voyage->mote_count; i++) {
        mote_try(voyage, i, step);
    }
}

void voyage_commit(Voyage *voyage) {
    for (int i = 0; i < voyage->mote_count; i++) {
        voyage->motes[i].at = voyage->trials[i].at;
        voyage->motes[i].axes = voyage->trials[i].axes;
    }
}

/* `lit_at` is a time within the step. */
static void kick(Voyage *voyage, double lit_at, double time) {
    for (int i = 0; i < voyage->mote_count; i++) {
        Mote *mote = &voyage->motes[i];
        if (!mote_is_moored(voyage, i)) {
            mote->velocity = vec3d_step(mote->velocity, mote->tide, time);
            mote->momentum = vec3d_step(mote->momentum, mote->torque, time);
        }
    }
    burns_kick(voyage, lit_at, time);
    tethers_stir(voyage, time);
    tethers_pull(voyage, time);
}

/* Those of rows from `first` on, by their rates now. */
static void misses_set(Voyage *voyage, int first) {
    Restraint *rows = voyage->restraints.rows.items;
    for (int i = first; i < (int)voyage->restraints.rows.count; i++) {
        rows[i].miss = restraint_rate(&rows[i], voyage->motes) + rows[i].bias;
    }
}

static void trials_relax(Voyage *voyage, double step) {
    Restraints *restraints = &voyage->restraints;
    const bool has_contacts = (int)restraints->rows.count > restraints->holding;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (links_judge(voyage, step) && (round > 0 || !has_contacts)) {
            return;
        }
        misses_set(voyage, restraints->holding);
        restraints_solve(restraints, voyage->motes);
        const int *firsts = restraints->firsts.items;
        for (int i = 0; i < voyage->rigging->rigid_count; i++) {
            if (firsts[i] < (int)restraints->rows.count) {
                mote_try(voyage, i, step);
            }
        }
    }
}

static void drift(Voyage *voyage, double step) {
    restraints_clear(&voyage->restraints);
    links_restrain(voyage, step, 1 / maxd(step, voyage->stride));
    contacts_restrain(voyage, step);
    restraints_prepare(&voyage->restraints, voyage->motes, voyage->rigging->rigid_count);
    voyage_try(voyage, step);
    trials_relax(voyage, step);
    if (voyage->armada->tether_count && step >= BRIEF_STEP * voyage->stride) {
        tethers_relax(voyage, step);
        voyage_try(voyage, step);
        trials_relax(voyage, step);
    }
    voyage_commit(voyage);
}

static void motion_restrain(Voyage *voyage, double step) {
    restraints_clear(&voyage->restraints);
    links_restrain(voyage, step, 0);
    contacts_restrain(voyage, 0);
    restraints_prepare(&voyage->restraints, voyage->motes, voyage->rigging->rigid_count);
    misses_set(voyage, 0);
    restraints_solve(&voyage->restraints, voyage->motes);
}

void voyage_arrive(Voyage *voyage) {
    burns_wake(voyage);
    for (bool is_fresh = voyage->time == 0;; is_fresh = true) {
        contacts_survey(voyage, is_fresh);
        const double time = maxd(0.5 * voyage->last_step, contacts_blow_time(voyage));
        motion_restrain(voyage, voyage->last_step);
        if (!voyage->impacts || voyage->time == 0 || !links_break(voyage, time)) {
            break;
        }
        /* A link does not pass on the load that breaks it. */
        const Restraint *rows = voyage->restraints.rows.items;
        for (size_t i = 0; i < voyage->restraints.rows.count; i++) {
            restraint_apply(&rows[i], -rows[i].impulse, voyage->motes);
        }
    }
    const bool is_jolted = burns_jolt(voyage);
    if (is_jolted) {
        motion_restrain(voyage, 0);
    }
    if (is_jolted || voyage->is_regrouped) {
        convoys_recenter(voyage);
        convoys_feel_gravity(voyage);
    }
    tethers_tie(voyage);
    convoys_moor(voyage);
    links_listen(voyage);
}

void voyage_step(Voyage *voyage, double end) {
    const double start = voyage->time;
    const double step = end - start;
    kick(voyage, start, 0.5 * step);
    convoys_fall(voyage, step);
    drift(voyage, step);
    voyage->time = end;
    voyage->last_step = step;
    memcpy(voyage->loomings, voyage->upcoming, (size_t)voyage->firmament->count * sizeof(Looming));
    convoys_carry(voyage);
    convoys_recenter(voyage);
    if (voyage_lost(voyage) >= 0) {
        return;
    }
    tethers_tie(voyage);
    tethers_land(voyage);
    convoys_feel_gravity(voyage);
    kick(voyage, start, 0.5 * step);
    voyage_arrive(voyage);
}
