/* A convoy that has come to rest on a body is carried by it, at no cost and with no creep, until a
 * burn or a visitor wakes it. */
#include "orbit/ships/cable.h"

/* It must move no faster than this share of the speed of a fall through its reach, for so many
 * times as long as that fall takes. */
static const double STILL_SPEED = 2e-4;
static const double STILL_TIME = 4;
/* A rope trembles where it meets the ground, so its knots need only stay within this share of it.
 */
static const double STILL_ROOM = 2e-3;

bool mote_is_moored(const Cruise *cruise, int mote) {
    return cruise->convoys[cruise->motes[mote].convoy].is_moored;
}

void convoy_wake(Cruise *cruise, int convoy) {
    cruise->convoys[convoy].is_moored = false;
    cruise->convoys[convoy].restless_at = cruise->time;
}

static void grounds_find(Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        Convoy *convoy = &cruise->convoys[i];
        convoy->ground = convoy->is_moored ? convoy->ground : -1;
    }
    const PartMeeting *meetings = cruise->meetings.items;
    for (size_t i = 0; i < cruise->meetings.count; i++) {
        const Mote *mote = &cruise->motes[cruise->rigging->mounts[meetings[i].part].rigid];
        Convoy *convoy = &cruise->convoys[mote->convoy];
        if (meetings[i].ground >= 0 && meetings[i].is_touching && !convoy->is_moored) {
            convoy->ground = meetings[i].ground;
        }
    }
    /* A piece of rope by itself. */
    const int first = cruise->rigging->rigid_count;
    for (int i = first; i < cruise->mote_count; i++) {
        const int convoy = cruise->motes[i].convoy;
        if (convoy >= first && cruise->knots[i - first].is_lying) {
            cruise->convoys[convoy].ground = cruise->knots[i - first].ground;
        }
    }
}

static Emplacement berth_of(const Cruise *cruise, int mote, int ground) {
    const Emplacement body = {.axes = cruise->loomings[ground].body.axes};
    const Emplacement own = {mote_from_body(cruise, mote, ground).at, cruise->motes[mote].axes};
    return emplacement_seen_from(&body, &own);
}

/* The time for which it must stay as still as it is; infinite if it is not. */
static double stillness_needed(const Cruise *cruise, int mote) {
    const Convoy *convoy = &cruise->convoys[cruise->motes[mote].convoy];
    const double weight = vec3d_length(convoy->gravity);
    if (convoy->ground < 0 || weight == 0) {
        return HUGE_VAL;
    }
    if (mote >= cruise->rigging->rigid_count) {
        const Cable cable = cable_with(cruise, mote);
        const Vec3d moved =
            vec3d_sub(berth_of(cruise, mote, convoy->ground).at, cruise->motes[mote].berth.at);
        const bool is_left_alone =
            cable.cordage->breeze == 0 && (cable.ground < 0 || cable.ground == convoy->ground);
        const double length = cable.link * cable.last;
        return is_left_alone && vec3d_length(moved) < STILL_ROOM * length
                   ? STILL_TIME * sqrt(length / weight)
                   : HUGE_VAL;
    }
    const double reach = cruise->rigging->rigids[mote].reach;
    const double speed = rigid_ground_speed(cruise, mote, convoy->ground);
    return speed < STILL_SPEED * sqrt(weight * reach) ? STILL_TIME * sqrt(reach / weight)
                                                      : HUGE_VAL;
}

void convoys_moor(Cruise *cruise) {
    grounds_find(cruise);
    for (int i = 0; i < cruise->mote_count; i++) {
        Convoy *convoy = &cruise->convoys[cruise->motes[i].convoy];
        if (!convoy->is_moored) {
            const double needed = stillness_needed(cruise, i);
            convoy->patience =
                cruise->motes[i].convoy == i ? needed : maxd(convoy->patience, needed);
            convoy->restless_at = isinf(needed) ? cruise->time : convoy->restless_at;
        }
    }
    /* Backwards, so that a convoy's first Mote is its last. */
    for (int i = cruise->mote_count - 1; i >= 0; i--) {
        Mote *mote = &cruise->motes[i];
        Convoy *convoy = &cruise->convoys[mote->convoy];
        if (convoy->is_moored || convoy->ground < 0) {
            continue;
        }
        const bool has_rested = cruise->time - convoy->restless_at > convoy->patience;
        if (has_rested || convoy->restless_at == cruise->time) {
            mote->berth = berth_of(cruise, i, convoy->ground);
        }
        if (has_rested) {
            convoy->is_moored = mote->convoy == i;
            if (i >= cruise->rigging->rigid_count) {
                cruise->knots[i - cruise->rigging->rigid_count].pull = vec3d(0, 0, 0);
            }
        }
    }
}

void convoys_carry(Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        Convoy *convoy = &cruise->convoys[mote->convoy];
        if (!convoy->is_moored) {
            continue;
        }
        const Looming *looming = &cruise->loomings[convoy->ground];
        const Emplacement own =
            emplacement_within(&(Emplacement){.axes = looming->body.axes}, &mote->berth);
        if (mote->convoy == i) {
            convoy->at = vec3d_add(looming->body.at, vec3d_add(looming->moved, own.at));
            convoy->velocity = looming->body.velocity;
        }
        mote->at = vec3d_sub(own.at, looming_offset(looming, convoy->at));
        mote->axes = own.axes;
        mote->velocity = vec3d_cross(looming->body.spin, own.at);
        if (i < cruise->rigging->rigid_count) {
            mote->momentum =
                inertia_times(cruise->rigging->rigids[i].moments, &own.axes, looming->body.spin);
        }
    }
}

void convoys_cast_off(Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        const Convoy *convoy = &cruise->convoys[i];
        if (convoy->is_moored && cruise->loomings[convoy->ground].body.radius < 0) {
            convoy_wake(cruise, i);
        }
    }
}
