/* How long the next step may be. Every rule reads the state alone. */
#include "orbit/ships/cable.h"

/* The most that a step may take, in radians: of an orbit, of a turn, and of a spring's ringing. */
static const double ORBIT_ANGLE = 1.0 / 32, TURN_ANGLE = 1.0 / 8, RINGING_ANGLE = 1.0 / 8;
/* As a share of the time so far, the shortest step that a spring may ask for. */
static const double LEAST_RINGING = 1e-12;
/* Tides hardly move the axis of a lone thing that spins so much faster than it orbits. */
static const double GYROSCOPIC = 256;
/* A volume's shape is felt out to so many of its radii. */
static const double LUMPY_RADII = 30;
/* The least steps in a burn; and as shares, how far a shove may move a ship, or a rope's link. */
static const double BURN_STEPS = 32, BURN_ROOM = 0.05, ROPE_ROOM = 0.05;

static double time_to_turn(double angle, double rate) {
    return rate > 0 ? angle / rate : HUGE_VAL;
}

static double orbit_rate(const Cruise *cruise, int mote) {
    double rate = 0;
    for (int i = 0; i < cruise->firmament->count; i++) {
        const Attractor *body = &cruise->loomings[i].body;
        const Orbiter from = mote_from_body(cruise, mote, i);
        const double apart = maxd(maxd(vec3d_length(from.at), body->radius),
                                  cruise->firmament->surroundings->softening);
        if (body->gm > 0) {
            const double speed = maxd(vec3d_length(from.velocity), sqrt(body->gm / apart));
            const bool is_lumpy = body->field && apart < LUMPY_RADII * body->radius;
            rate = maxd(rate, speed / apart + (is_lumpy ? vec3d_length(body->spin) : 0));
        }
    }
    return rate;
}

/* Of the swinging of what hangs by a load from a point. */
static double swing_rate(const Rigid *rigid, Vec3d arm, double load) {
    return sqrt(load * vec3d_length(arm) / rigid_least_moment(rigid));
}

static double turn_rate(const Cruise *cruise, double orbit) {
    const Rigging *rigging = cruise->rigging;
    double rate = 0;
    for (int i = 0; i < cruise->mote_count; i++) {
        const Mote *mote = &cruise->motes[i];
        if (mote_is_moored(cruise, i)) {
            continue;
        }
        if (mote->convoy != i && mote->convoy < rigging->rigid_count) {
            rate = maxd(rate, vec3d_length(mote_spin(cruise, mote->convoy)));
        }
        if (i < rigging->rigid_count) {
            const double spin = vec3d_length(mote_spin(cruise, i));
            const bool is_free = mote->convoy == i && spin > GYROSCOPIC * orbit;
            rate = maxd(rate, is_free ? inertia_wobble(rigging->rigids[i].moments, mote->momentum)
                                      : spin);
        }
    }
    return rate;
}

/* Of the turning, stretching and swinging of links that are not rigid. */
static double links_rate(const Cruise *cruise) {
    const Rigging *rigging = cruise->rigging;
    double rate = 0;
    for (int i = 0; i < rigging->link_count; i++) {
        const ShipLink *link = &rigging->links[i];
        if (!link_is_working(cruise, i) ||
            (isinf(link->bend.stiffness) && isinf(link->stretch.stiffness))) {
            continue;
        }
        Vec3d across = {0};
        Vec3d span = {0};
        for (int side = 0; side < 2; side++) {
            const int rigid = rigging->mounts[link->parts[side]].rigid;
            const Mote *mote = &cruise->motes[rigid];
            const Vec3d arm = basis_out_of(&mote->axes, link->ends[side].at);
            span = vec3d_sub(vec3d_add(mote->at, arm), span);
            across = vec3d_sub(
                vec3d_add(mote->velocity, vec3d_cross(mote_spin(cruise, rigid), arm)), across);
            if (!isinf(link->bend.stiffness)) {
                const double load = cruise->links[i].load;
                rate = maxd(rate, swing_rate(&rigging->rigids[rigid], arm, load));
                rate = maxd(rate, sqrt(load / (mote->mass * link->length)));
            }
        }
        const double room =
            clampd(2 * vec3d_length(span), SPRING_SHORTEST * link->length, link->length);
        rate = maxd(rate, vec3d_length(across) / room);
    }
    return rate;
}

/* Whether forces have just jumped. */
static bool is_sudden(const Cruise *cruise) {
    bool is_so = cruise->time == 0;
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        const Burn *burn = &cruise->rigging->burns[i];
        is_so |= burn->start == cruise->time || burn->end == cruise->time;
    }
    return is_so;
}

static double springs_rate(const Cruise *cruise) {
    const bool is_struck = is_sudden(cruise);
    double rate = 0;
    for (int i = 0; i < cruise->rigging->link_count; i++) {
        rate = maxd(rate, is_struck ? cruise->links[i].quickest : cruise->links[i].ringing);
    }
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        const Cable cable = cable_of(cruise, i);
        const double stiffness = cable.cordage->stiffness;
        const double span = vec3d_length(vec3d_sub(cable.motes[1].at, cable.motes->at));
        if (!isinf(stiffness) && !cable.strains->is_parted &&
            !cruise->convoys[cable.motes->convoy].is_moored &&
            span > cable.link * (1 + SPRING_QUIET)) {
            const double lightness =
                cable_lightness(cruise, &cable, 0) + cable_lightness(cruise, &cable, cable.last);
            rate = maxd(rate, sqrt(stiffness * lightness));
        }
    }
    return rate;
}

/* Returns the greatest shove. */
static double burns_pace(const Cruise *cruise, CruisePace *pace) {
    double most = 0;
    for (int i = 0; i < cruise->rigging->burn_count; i++) {
        const Burn *burn = &cruise->rigging->burns[i];
        const double next = burn->start > cruise->time ? burn->start : burn->end;
        pace->event = next > cruise->time ? mind(pace->event, next) : pace->event;
        if (burn_is_lit(burn, cruise->time)) {
            const Ship *ship = &cruise->armada->ships[burn->ship];
            const int part = burn->part < 0 ? ship->first_part : burn->part;
            const Vec3d spin = mote_spin(cruise, cruise->rigging->mounts[part].rigid);
            const double shove = burn_shove(cruise, burn);
            pace->stride = mind(pace->stride, (burn->end - burn->start) / BURN_STEPS);
            pace->stride = mind(pace->stride, time_to_cover(BURN_ROOM * ship->reach, 0, shove));
            pace->stride = mind(pace->stride, time_to_turn(TURN_ANGLE, vec3d_length(spin)));
            most = maxd(most, shove);
        }
    }
    return most;
}

static double cable_time(const Cruise *cruise, int index, double shove) {
    const Cable cable = cable_of(cruise, index);
    double speed = 0;
    double strain = 0;
    for (int k = 0; k < cable.last; k++) {
        const Mote *knot = &cable.motes[k];
        const Convoy *convoy = &cruise->convoys[knot->convoy];
        const bool is_held = convoy->ground >= 0 || cable.ground >= 0;
        if (convoy->is_moored) {
            continue;
        }
        if (!cable.strains[k].is_parted) {
            speed = maxd(speed, vec3d_length(vec3d_sub(knot[1].velocity, knot->velocity)));
        }
        strain = maxd(strain, vec3d_length(knot->tide) + is_held * vec3d_length(convoy->gravity));
    }
    double time =
        time_to_cover(ROPE_ROOM * cable.link, speed, strain + shove + cable.cordage->breeze);
    time = cable.cordage->breeze > 0 ? mind(time, TURN_ANGLE * cable.cordage->gust_time) : time;
    for (int side = 0; side < 2 && cable.rigids[side] >= 0; side++) {
        const double tension = vec3d_length(cable.strains[side * (cable.last - 1)].pull);
        const double rate = swing_rate(&cruise->rigging->rigids[cable.rigids[side]],
                                       cable.cordage->ends[side].at, tension);
        time = mind(time, time_to_turn(2 * TURN_ANGLE, rate));
    }
    return time;
}

CruisePace cruise_pace(Cruise *cruise, double tick) {
    CruisePace pace = {.event = HUGE_VAL};
    double orbit = 0;
    for (int i = 0; i < cruise->mote_count; i++) {
        const bool counts = i < cruise->rigging->rigid_count || cruise->motes[i].convoy == i;
        const double rate = counts ? orbit_rate(cruise, i) : 0;
        pace.hasty = rate > orbit ? i : pace.hasty;
        orbit = maxd(orbit, rate);
    }
    pace.orbit = time_to_turn(ORBIT_ANGLE, orbit);
    const double turn =
        time_to_turn(TURN_ANGLE, maxd(turn_rate(cruise, orbit), links_rate(cruise)));
    pace.coast = mind(tick, mind(pace.orbit, turn));
    const double ringing = time_to_turn(RINGING_ANGLE, springs_rate(cruise));
    pace.stride = mind(pace.coast, maxd(ringing, LEAST_RINGING * cruise->time));
    const double shove = burns_pace(cruise, &pace);
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        pace.stride = mind(pace.stride, cable_time(cruise, i, shove));
    }
    pace.stride = nearness_time(cruise, shove, pace.stride);
    pace.step = mind(pace.stride, touch_time(cruise, shove));
    return pace;
}
