/* A convoy that has come to rest on a body is carried by it, at no cost and with no creep, until a
 * burn or a visitor wakes it. */
#include "orbit/ships/voyage.h"

/* It must move no faster than this share of the speed of a fall through its reach, for so many
 * times as long as that fall takes. */
static const double STILL_SPEED = 2e-4;
static const double STILL_TIME = 4;

bool mote_is_moored(const Voyage *voyage, int mote) {
    return voyage->convoys[voyage->motes[mote].convoy].is_moored;
}

void convoy_wake(Voyage *voyage, int convoy) {
    voyage->convoys[convoy].is_moored = false;
    voyage->convoys[convoy].restless_at = voyage->time;
}

static void grounds_find(Voyage *voyage) {
    for (int i = 0; i < voyage->mote_count; i++) {
        Convoy *convoy = &voyage->convoys[i];
        convoy->ground = convoy->is_moored ? convoy->ground : -1;
    }
    const Meeting *meetings = voyage->meetings.items;
    for (size_t i = 0; i < voyage->meetings.count; i++) {
        const Mote *mote = &voyage->motes[voyage->rigging->mounts[meetings[i].part].rigid];
        Convoy *convoy = &voyage->convoys[mote->convoy];
        if (meetings[i].ground >= 0 && meetings[i].is_touching && !convoy->is_moored) {
            convoy->ground = meetings[i].ground;
        }
    }
}

/* The time for which it must stay as still as it is; infinite if it is not. A rope never is. */
static double stillness_needed(const Voyage *voyage, int mote) {
    const Convoy *convoy = &voyage->convoys[voyage->motes[mote].convoy];
    const double weight = vec3d_length(convoy->gravity);
    if (convoy->ground < 0 || mote >= voyage->rigging->rigid_count || weight == 0) {
        return HUGE_VAL;
    }
    const Vec3d spin = voyage->loomings[convoy->ground].body.spin;
    const Orbiter from = mote_from_body(voyage, mote, convoy->ground);
    const double reach = voyage->rigging->rigids[mote].reach;
    const double speed = vec3d_length(vec3d_sub(from.velocity, vec3d_cross(spin, from.at))) +
                         vec3d_length(vec3d_sub(mote_spin(voyage, mote), spin)) * reach;
    return speed < STILL_SPEED * sqrt(weight * reach) ? STILL_TIME * sqrt(reach / weight)
                                                      : HUGE_VAL;
}

void convoys_moor(Voyage *voyage) {
    grounds_find(voyage);
    for (int i = 0; i < voyage->mote_count; i++) {
        Convoy *convoy = &voyage->convoys[voyage->motes[i].convoy];
        if (!convoy->is_moored) {
            const double needed = stillness_needed(voyage, i);
            convoy->patience =
                voyage->motes[i].convoy == i ? needed : maxd(convoy->patience, needed);
            convoy->restless_at = isinf(needed) ? voyage->time : convoy->restless_at;
        }
    }
    /* Backwards, so that a convoy's first Mote is its last. */
    for (int i = voyage->mote_count - 1; i >= 0; i--) {
        Mote *mote = &voyage->motes[i];
        Convoy *convoy = &voyage->convoys[mote->convoy];
        if (!convoy->is_moored && voyage->time - convoy->restless_at > convoy->patience) {
            const Stance body = {.axes = voyage->loomings[convoy->ground].body.axes};
            const Stance own = {mote_from_body(voyage, i, convoy->ground).at, mote->axes};
            mote->berth = stance_seen_from(&body, &own);
            convoy->is_moored = mote->convoy == i;
        }
    }
}

void convoys_carry(Voyage *voyage) {
    for (int i = 0; i < voyage->rigging->rigid_count; i++) {
        Mote *mote = &voyage->motes[i];
        Convoy *convoy = &voyage->convoys[mote->convoy];
        if (!convoy->is_moored) {
            continue;
        }
        const Looming *looming = &voyage->loomings[convoy->ground];
        const Stance own = stance_within(&(Stance){.axes = looming->body.axes}, &mote->berth);
        if (mote->convoy == i) {
            convoy->at = vec3d_add(looming->body.at, vec3d_add(looming->moved, own.at));
            convoy->velocity = looming->body.velocity;
        }
        mote->at = vec3d_sub(own.at, looming_offset(looming, convoy->at));
        mote->axes = own.axes;
        mote->velocity = vec3d_cross(looming->body.spin, own.at);
        mote->momentum =
            inertia_times(voyage->rigging->rigids[i].moments, &own.axes, looming->body.spin);
    }
}

void convoys_cast_off(Voyage *voyage) {
    for (int i = 0; i < voyage->rigging->rigid_count; i++) {
        const Convoy *convoy = &voyage->convoys[i];
        if (convoy->is_moored && voyage->loomings[convoy->ground].body.radius < 0) {
            convoy_wake(voyage, i);
        }
    }
}
