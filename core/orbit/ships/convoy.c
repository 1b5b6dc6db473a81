/* Which Motes travel together, how their origin falls, and what gravity does to each beyond that.
 */
#include "mesh/forest.h"
#include "orbit/gravity/laws.h"
#include "orbit/ships/cruise.h"

/* Over a step of less than this angle of an orbit, leapfrog is as good as the higher order. */
static const double SHORT_ARC = 1e-5;

static void motes_join(const Forest *groups, int one, int other) {
    forest_join(groups, (uint32_t)one, (uint32_t)other, false);
}

static void tether_join(const Cruise *cruise, const Forest *groups, int index) {
    const Tether *tether = &cruise->armada->tethers[index];
    const int first = cruise->rigging->rigid_count + tether->first_knot;
    for (int k = 0; k + 1 < tether->knot_count; k++) {
        if (!cruise->knots[tether->first_knot + k].is_parted) {
            motes_join(groups, first + k, first + k + 1);
        }
    }
    for (int side = 0; side < 2; side++) {
        const int part = cruise->rigging->cordages[index].ends[side].part;
        if (part >= 0) {
            motes_join(groups, cruise->rigging->mounts[part].rigid,
                       first + side * (tether->knot_count - 1));
        }
    }
}

static void groups_join(const Cruise *cruise, const Forest *groups) {
    const Rigging *rigging = cruise->rigging;
    const PartMount *mounts = rigging->mounts;
    for (int i = 0; i < rigging->link_count; i++) {
        const int *parts = rigging->links[i].parts;
        if (!cruise->links[i].is_broken) {
            motes_join(groups, mounts[parts[0]].rigid, mounts[parts[1]].rigid);
        }
    }
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        tether_join(cruise, groups, i);
    }
    const PartMeeting *meetings = cruise->meetings.items;
    for (size_t i = 0; i < cruise->meetings.count; i++) {
        if (meetings[i].other >= 0 && !meetings[i].is_ghost) {
            motes_join(groups, mounts[meetings[i].part].rigid, mounts[meetings[i].other].rigid);
        }
    }
}

void convoys_regroup(Cruise *cruise) {
    const Forest groups = forest_new((size_t)cruise->mote_count + 1);
    groups_join(cruise, &groups);
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        const int root = (int)forest_root(&groups, (uint32_t)i);
        if (root == mote->convoy) {
            continue;
        }
        convoy_wake(cruise, mote->convoy);
        const Convoy *old = &cruise->convoys[mote->convoy];
        Convoy *joined = &cruise->convoys[root];
        if (root == i) {
            *joined = *old;
        }
        convoy_wake(cruise, root);
        mote->at = vec3d_add(mote->at, vec3d_sub(old->at, joined->at));
        mote->velocity = vec3d_add(mote->velocity, vec3d_sub(old->velocity, joined->velocity));
        mote->tide = vec3d_add(mote->tide, vec3d_sub(old->gravity, joined->gravity));
        mote->convoy = root;
        cruise->is_regrouped = true;
    }
    forest_free(&groups);
}

/* At `at` + `beyond`. */
static Vec3d gravity_at(const Cruise *cruise, const Looming *loomings, Vec3d at, Vec3d beyond) {
    Vec3d sum = {0};
    for (int i = 0; i < cruise->firmament->count; i++) {
        if (loomings[i].body.gm != 0) {
            const Vec3d offset = vec3d_add(looming_offset(&loomings[i], at), beyond);
            sum = vec3d_add(sum, attractor_read(&loomings[i].body, offset,
                                                cruise->firmament->surroundings->softening)
                                     .gradient);
        }
    }
    return sum;
}

/* The square of the rate of a circular orbit there. */
static double tide_of(const Cruise *cruise, int body, Vec3d offset) {
    const Attractor *attractor = &cruise->loomings[body].body;
    const double least = maxd(attractor->radius, cruise->firmament->surroundings->softening);
    const double apart = maxd(vec3d_length(offset), least);
    return apart > 0 ? attractor->gm / (apart * apart * apart) : 0;
}

static bool is_arc_short(const Cruise *cruise, double step) {
    for (int i = 0; i < cruise->mote_count; i++) {
        for (int j = 0; cruise->motes[i].convoy == i && j < cruise->firmament->count; j++) {
            const Vec3d offset = looming_offset(&cruise->loomings[j], cruise->convoys[i].at);
            if (tide_of(cruise, j, offset) * step * step > SHORT_ARC * SHORT_ARC) {
                return false;
            }
        }
    }
    return true;
}

void convoys_fall(Cruise *cruise, double step) {
    const Scheme *scheme =
        scheme_of(is_arc_short(cruise, step) ? INTEGRATOR_LEAPFROG : INTEGRATOR_SYMPLECTIC);
    const double start = cruise->time - cruise->firmament->start;
    double elapsed = 0;
    for (int stage = 0; stage < scheme->stages; stage++) {
        const bool is_last = stage + 1 == scheme->stages;
        const double leg = scheme->shares[stage] * step;
        const double next = is_last ? 0 : scheme->shares[stage + 1] * step;
        elapsed = is_last ? step : elapsed + leg;
        firmament_at(cruise->firmament, start + elapsed, is_last, cruise->upcoming);
        for (int i = 0; i < cruise->mote_count; i++) {
            Convoy *convoy = &cruise->convoys[i];
            if (cruise->motes[i].convoy != i || convoy->is_moored) {
                continue;
            }
            if (stage == 0) {
                convoy->gained = vec3d_scale(convoy->gravity, 0.5 * leg);
            }
            convoy->moved =
                vec3d_step(convoy->moved, vec3d_add(convoy->velocity, convoy->gained), leg);
            const Vec3d gravity = gravity_at(cruise, cruise->upcoming, convoy->at, convoy->moved);
            convoy->gained = vec3d_step(convoy->gained, gravity, 0.5 * (leg + next));
        }
    }
}

/* Moves `origin` by `moved` and `center`. Returns what its members must add, in which the digits
 * that the origin cannot hold are kept. */
static Vec3d origin_move(Vec3d *origin, Vec3d moved, Vec3d center) {
    const Vec3d before = *origin;
    *origin = vec3d_add(before, vec3d_add(moved, center));
    return vec3d_sub(moved, vec3d_sub(*origin, before));
}

void convoys_recenter(Cruise *cruise) {
    cruise->is_regrouped = false;
    for (int i = 0; i < cruise->mote_count; i++) {
        const Mote *mote = &cruise->motes[i];
        Orbiter *center = &cruise->convoys[mote->convoy].center;
        if (mote->convoy == i) {
            *center = (Orbiter){.at = mote->at, .velocity = mote->velocity, .mass = mote->mass};
        } else if (mote->mass > 0) {
            mote_gather(center, mote);
        }
    }
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        Convoy *convoy = &cruise->convoys[mote->convoy];
        Orbiter *shift = &convoy->center;
        if (mote->convoy == i) {
            shift->at = origin_move(&convoy->at, convoy->moved, shift->at);
            shift->velocity = origin_move(&convoy->velocity, convoy->gained, shift->velocity);
            convoy->moved = convoy->gained = vec3d(0, 0, 0);
        }
        mote->at = vec3d_add(mote->at, shift->at);
        mote->velocity = vec3d_add(mote->velocity, shift->velocity);
    }
}

/* Gravity acts at the centre of each part. About that, a part feels the torque
 * (3 GM / r³) u × (I u) of its own extent. */
static void rigid_feel_gravity(Cruise *cruise, int index) {
    const Rigid *rigid = &cruise->rigging->rigids[index];
    const PartMount *mounts = cruise->rigging->mounts;
    Mote *mote = &cruise->motes[index];
    const Convoy *convoy = &cruise->convoys[mote->convoy];
    mote->tide = mote->torque = vec3d(0, 0, 0);
    for (int i = rigid->first_part; i >= 0; i = mounts[i].next_part) {
        const Vec3d arm = basis_out_of(&mote->axes, mounts[i].center);
        const Vec3d gravity =
            gravity_at(cruise, cruise->loomings, convoy->at, vec3d_add(mote->at, arm));
        const Vec3d force =
            vec3d_scale(vec3d_sub(gravity, convoy->gravity), cruise->armada->parts[i].mass);
        mote->tide = vec3d_add(mote->tide, force);
        mote->torque = vec3d_add(mote->torque, vec3d_cross(arm, force));
    }
    mote->tide = vec3d_scale(mote->tide, 1 / mote->mass);
    for (int i = 0; i < cruise->firmament->count; i++) {
        const Vec3d offset = mote_from_body(cruise, index, i).at;
        const Vec3d up = basis_into(&mote->axes, vec3d_unit(offset));
        const Vec3d turn = vec3d_cross(up, basis_out_of(&rigid->inner, up));
        mote->torque = vec3d_step(mote->torque, basis_out_of(&mote->axes, turn),
                                  3 * tide_of(cruise, i, offset));
    }
}

void convoys_feel_gravity(Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        Convoy *convoy = &cruise->convoys[mote->convoy];
        if (mote->convoy == i) {
            convoy->gravity = gravity_at(cruise, cruise->loomings, convoy->at, vec3d(0, 0, 0));
        }
        if (i < cruise->rigging->rigid_count) {
            rigid_feel_gravity(cruise, i);
        } else {
            mote->tide = vec3d_sub(gravity_at(cruise, cruise->loomings, convoy->at, mote->at),
                                   convoy->gravity);
        }
    }
}
