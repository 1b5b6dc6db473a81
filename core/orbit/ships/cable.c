/* A tied knot has no mass of its own: it moves, and is pushed, with what holds it. */
#include "orbit/ships/cable.h"

Cable cable_of(const Cruise *cruise, int index) {
    const Tether *tether = &cruise->armada->tethers[index];
    const int first = cruise->rigging->rigid_count + tether->first_knot;
    const Cordage *cordage = &cruise->rigging->cordages[index];
    Cable cable = {.tether = tether,
                   .cordage = cordage,
                   .motes = cruise->motes + first,
                   .trials = cruise->trials + first,
                   .strains = cruise->knots + tether->first_knot,
                   .last = tether->knot_count - 1,
                   .link = cruise->link_lengths[index]};
    for (int side = 0; side < 2; side++) {
        const int part = cordage->ends[side].part;
        cable.rigids[side] = part < 0 ? -1 : cruise->rigging->mounts[part].rigid;
    }
    cable.ground =
        cordage->ends[1].body < 0 ? -1 : firmament_find(cruise->firmament, cordage->ends[1].body);
    return cable;
}

Cable cable_with(const Cruise *cruise, int mote) {
    const Tether *tethers = cruise->armada->tethers;
    int index = 0;
    while (mote - cruise->rigging->rigid_count >=
           tethers[index].first_knot + tethers[index].knot_count) {
        index++;
    }
    return cable_of(cruise, index);
}

int cable_piece_end(const Cable *cable, int first) {
    while (first < cable->last && !cable->strains[first].is_parted) {
        first++;
    }
    return first;
}

Vec3d cable_force(const Cable *cable, int knot) {
    const Vec3d pull = cable->strains[knot].pull;
    return knot > 0 ? vec3d_sub(pull, cable->strains[knot - 1].pull) : pull;
}

static Vec3d cable_arm(const Cruise *cruise, const Cable *cable, int side) {
    return basis_out_of(&cruise->motes[cable->rigids[side]].axes, cable->cordage->ends[side].at);
}

void cable_push(Cruise *cruise, const Cable *cable, int knot, Vec3d impulse) {
    Mote *mote = &cable->motes[knot];
    const int side = knot > 0;
    if (mote->mass > 0) {
        mote->velocity = vec3d_step(mote->velocity, impulse, 1 / mote->mass);
    } else if (cable->rigids[side] >= 0) {
        mote_push(&cruise->motes[cable->rigids[side]], cable_arm(cruise, cable, side), impulse);
    }
}

static bool knot_is_on_ship(const Cable *cable, int knot) {
    return cable->motes[knot].mass == 0 && cable->rigids[knot > 0] >= 0;
}

/* A pull along the rope, on the Rigid that this knot is tied to. */
static Restraint knot_tug(const Cruise *cruise, const Cable *cable, int knot) {
    const int side = knot > 0;
    const Vec3d along =
        vec3d_unit(vec3d_sub(cable->motes[side ? knot - 1 : 1].at, cable->motes[knot].at));
    Restraint tug = {.rigids = {-1, cable->rigids[side]},
                     .push = along,
                     .turns = {[1] = vec3d_cross(cable_arm(cruise, cable, side), along)}};
    restraint_weigh(&tug, cruise->rigging->rigids, cruise->motes);
    return tug;
}

double cable_lightness(const Cruise *cruise, const Cable *cable, int knot) {
    const double mass = cable->motes[knot].mass;
    return knot_is_on_ship(cable, knot) ? knot_tug(cruise, cable, knot).lightness
           : mass > 0                   ? 1 / mass
                                        : 0;
}

double cable_linked_lightness(Cruise *cruise, const Cable *cable, int knot) {
    if (!knot_is_on_ship(cable, knot)) {
        return cable_lightness(cruise, cable, knot);
    }
    const Restraint tug = knot_tug(cruise, cable, knot);
    return restraints_lightness(&cruise->restraints, &tug, cruise->motes);
}

void cable_tie(Cruise *cruise, int index) {
    const Cable cable = cable_of(cruise, index);
    for (int side = 0; side < 2; side++) {
        Mote *knot = &cable.motes[side * cable.last];
        const int rigid = cable.rigids[side];
        if (rigid >= 0) {
            const Vec3d arm = cable_arm(cruise, &cable, side);
            knot->at = vec3d_add(cruise->motes[rigid].at, arm);
            knot->velocity = vec3d_add(cruise->motes[rigid].velocity,
                                       vec3d_cross(mote_spin(cruise, rigid), arm));
        } else if (cable.ground >= 0) {
            const Convoy *convoy = &cruise->convoys[knot->convoy];
            const Looming *looming = &cruise->loomings[cable.ground];
            const Vec3d offset = basis_out_of(&looming->body.axes, cruise->anchors[index]);
            knot->at = vec3d_sub(offset, looming_offset(looming, convoy->at));
            knot->velocity = vec3d_sub(looming_velocity(looming, offset), convoy->velocity);
        }
    }
}
