/* Timed forces and torques. A step ends where a burn begins or ends, so its impulse is exact. */
#include "orbit/ships/cruise.h"

/* What still holds together with the part that burns, or with the ship's first. */
typedef struct {
    int rigid; /* of that part */
    int first, end;
    Orbiter center; /* relative to its convoy */
} Vessel;

static bool vessel_has(const Cruise *cruise, const Vessel *vessel, int rigid) {
    return cruise->motes[rigid].convoy == cruise->motes[vessel->rigid].convoy;
}

static Vessel vessel_of(const Cruise *cruise, const Burn *burn) {
    const int first = ship_first_rigid(cruise, burn->ship);
    Vessel vessel = {.rigid = burn->part < 0 ? first : cruise->rigging->mounts[burn->part].rigid,
                     .first = first,
                     .end = ship_first_rigid(cruise, burn->ship + 1)};
    for (int i = first; i < vessel.end; i++) {
        if (vessel_has(cruise, &vessel, i)) {
            mote_gather(&vessel.center, &cruise->motes[i]);
        }
    }
    return vessel;
}

static int strongest_tide(const Cruise *cruise, int mote) {
    int strongest = 0;
    double most = 0;
    for (int i = 0; i < cruise->firmament->count; i++) {
        const double apart = vec3d_length(mote_from_body(cruise, mote, i).at);
        const double tide = cruise->loomings[i].body.gm / maxd(apart * apart * apart, 1e-300);
        if (tide > most) {
            most = tide;
            strongest = i;
        }
    }
    return strongest;
}

/* In the system's axes. */
static Vec3d burn_amount(const Cruise *cruise, const Burn *burn, const Vessel *vessel) {
    const Mote *mote = &cruise->motes[vessel->rigid];
    if (burn->frame == AIM_SYSTEM) {
        return burn->amount;
    }
    if (burn->frame == AIM_SHIP) {
        const Basis *built = &cruise->rigging->rigids[vessel->rigid].built.axes;
        return basis_out_of(&mote->axes, basis_into(built, burn->amount));
    }
    const int named = firmament_find(cruise->firmament, burn->about);
    const Orbiter from = mote_from_body(cruise, vessel->rigid,
                                        named < 0 ? strongest_tide(cruise, vessel->rigid) : named);
    const Vec3d velocity =
        vec3d_add(from.velocity, vec3d_sub(vessel->center.velocity, mote->velocity));
    Basis axes =
        attitude_of_orbit(vec3d_add(from.at, vec3d_sub(vessel->center.at, mote->at)), velocity);
    if (burn->frame == AIM_TRACK && vec3d_length(velocity) > 0) {
        axes.y = vec3d_unit(velocity);
    }
    return basis_out_of(&axes, burn->amount);
}

static Vec3d vessel_spin_from(const Cruise *cruise, const Vessel *vessel, Vec3d momentum) {
    Basis tensor = {0};
    for (int i = vessel->first; i < vessel->end; i++) {
        const Mote *mote = &cruise->motes[i];
        if (vessel_has(cruise, vessel, i)) {
            const Vec3d arm = vec3d_sub(mote->at, vessel->center.at);
            tensor = inertia_add(tensor, inertia_of_point(mote->mass, arm));
            tensor = inertia_add(
                tensor, inertia_of_moments(cruise->rigging->rigids[i].moments, &mote->axes));
        }
    }
    Basis axes;
    const Vec3d moments = inertia_resolve(tensor, &axes);
    return inertia_divide(moments, &axes, momentum);
}

static void vessel_push(Cruise *cruise, const Vessel *vessel, Vec3d velocity, Vec3d spin) {
    for (int i = vessel->first; i < vessel->end; i++) {
        Mote *mote = &cruise->motes[i];
        if (vessel_has(cruise, vessel, i)) {
            const Vec3d arm = vec3d_sub(mote->at, vessel->center.at);
            mote->velocity = vec3d_add(mote->velocity, vec3d_add(velocity, vec3d_cross(spin, arm)));
            mote->momentum =
                vec3d_add(mote->momentum,
                          inertia_times(cruise->rigging->rigids[i].moments, &mote->axes, spin));
        }
    }
}

static bool burn_turns(const Burn *burn) {
    return burn->kind == BURN_TORQUE || burn->kind == BURN_SPIN;
}

/* What multiplies its amount over so long a time. */
static double burn_share(const Burn *burn, double time) {
    const bool is_rate = burn->kind == BURN_FORCE || burn->kind == BURN_TORQUE;
    return is_rate ? time : burn->end > burn->start ? time / (burn->end - burn->start) : 1;
}

static void burn_apply(Cruise *cruise, const Burn *burn, double time) {
    const Vessel vessel = vessel_of(cruise, burn);
    const Vec3d amount = vec3d_scale(burn_amount(cruise, burn, &vessel), burn_share(burn, time));
    const Vec3d none = {0};
    Mote *mote = &cruise->motes[vessel.rigid];
    if (!burn_turns(burn)) {
        const Vec3d impulse =
            vec3d_scale(amount, burn->kind == BURN_FORCE ? 1 : vessel.center.mass);
        if (burn->part < 0) {
            vessel_push(cruise, &vessel, vec3d_scale(impulse, 1 / vessel.center.mass), none);
        } else {
            mote_push(mote, basis_out_of(&mote->axes, cruise->rigging->mounts[burn->part].center),
                      impulse);
        }
    } else if (burn->part < 0) {
        vessel_push(cruise, &vessel, none,
                    burn->kind == BURN_SPIN ? amount : vessel_spin_from(cruise, &vessel, amount));
    } else {
        const Vec3d moments = cruise->rigging->rigids[vessel.rigid].moments;
        mote->momentum = vec3d_add(mote->momentum, burn->kind == BURN_SPIN
                                                       ? inertia_times(moments, &mote->axes, amount)
                                                       : amount);
    }
}

bool burn_is_lit(const Burn *burn, double time) {
    return burn->start <= time && time < burn->end;
}

void burns_kick(Cruise *cruise, double time, double kick) {
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        if (burn_is_lit(&cruise->rigging->burns[i], time)) {
            burn_apply(cruise, &cruise->rigging->burns[i], kick);
        }
    }
}

void burns_wake(Cruise *cruise) {
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        const Burn *burn = &cruise->rigging->burns[i];
        if (burn->start <= cruise->time && cruise->time <= burn->end) {
            convoy_wake(cruise, cruise->motes[vessel_of(cruise, burn).rigid].convoy);
        }
    }
}

bool burns_jolt(Cruise *cruise) {
    bool has_jolted = false;
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        const Burn *burn = &cruise->rigging->burns[i];
        if (burn->start == cruise->time && burn->end == cruise->time) {
            burn_apply(cruise, burn, 0);
            has_jolted = true;
        }
    }
    return has_jolted;
}

static int hindmost_part(const Cruise *cruise, const Burn *burn, const Vessel *vessel,
                         Vec3d force) {
    const Ship *ship = &cruise->armada->ships[burn->ship];
    int hindmost = ship->first_part;
    double least = HUGE_VAL;
    for (int i = ship->first_part; i < ship->first_part + ship->part_count; i++) {
        const int rigid = cruise->rigging->mounts[i].rigid;
        const PlacedConvex part = part_placed(cruise, i, cruise->motes[rigid].at);
        const double ahead = vec3d_dot(convex_support(&part, vec3d_scale(force, -1)), force);
        if (vessel_has(cruise, vessel, rigid) && ahead < least) {
            least = ahead;
            hindmost = i;
        }
    }
    return hindmost;
}

void burns_show(const Cruise *cruise, PartState *parts) {
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        const Burn *burn = &cruise->rigging->burns[i];
        if (!burn_is_lit(burn, cruise->time) || burn_turns(burn)) {
            continue;
        }
        const Vessel vessel = vessel_of(cruise, burn);
        const double mass = vessel.center.mass;
        const Vec3d force =
            vec3d_scale(burn_amount(cruise, burn, &vessel),
                        burn_share(burn, 1) * (burn->kind == BURN_FORCE ? 1 : mass));
        PartState *part =
            &parts[burn->part >= 0 ? burn->part : hindmost_part(cruise, burn, &vessel, force)];
        part->thrust = vec3d_add(part->thrust, force);
    }
}

double burn_shove(const Cruise *cruise, const Burn *burn) {
    const Vessel vessel = vessel_of(cruise, burn);
    const double reach = cruise->armada->ships[burn->ship].reach;
    const double amount = vec3d_length(burn->amount) * burn_share(burn, 1);
    if (burn->kind == BURN_TORQUE) {
        return amount * reach / rigid_least_moment(&cruise->rigging->rigids[vessel.rigid]);
    }
    return amount * (burn->kind == BURN_SPIN    ? reach
                     : burn->kind == BURN_FORCE ? 1 / vessel.center.mass
                                                : 1);
}
