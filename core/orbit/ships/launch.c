/* Puts the ships and their ropes where they start. */
#include "orbit/ships/cable.h"

enum { SETTLING_ROUNDS = 64, DESCENT_ROUNDS = 400, ARC_ROUNDS = 60, TIPPING_TRIES = 12 };

/* In radians: the first and the least tip towards a footing, and the most of all together. Each is
 * tried at the golden angle from the last. */
static const double FIRST_TIP = 0.03, LEAST_TIP = 2e-4, MOST_TIPPING = 0.4;
static const double GOLDEN_ANGLE = 2.399963229728653;

/* Brings rigid links to their lengths and twists, half the way each time, at rest. */
static void links_settle(Cruise *cruise) {
    Restraints *restraints = &cruise->restraints;
    for (int round = 0; round < SETTLING_ROUNDS && cruise->rigging->link_count; round++) {
        restraints_clear(restraints);
        links_restrain(cruise, 0, 0.5);
        restraints_prepare(restraints, cruise->motes, cruise->rigging->rigid_count);
        Restraint *rows = restraints->rows.items;
        for (int i = 0; i < restraints->holding; i++) {
            rows[i].miss = rows[i].bias;
        }
        restraints_solve(restraints, cruise->motes);
        cruise_try(cruise, 1);
        cruise_commit(cruise);
        for (int i = 0; i < cruise->rigging->rigid_count; i++) {
            cruise->motes[i].velocity = cruise->motes[i].momentum = vec3d(0, 0, 0);
        }
    }
}

static bool links_check(const Cruise *cruise, Error *error) {
    const Restraint *rows = cruise->restraints.rows.items;
    for (int i = 0; i < cruise->restraints.holding; i++) {
        const ShipLink *link = &cruise->rigging->links[rows[i].owner];
        if (!(fabs(rows[i].strain) < 1e-6 * (rows[i].way ? 1 : link->length))) {
            return FAIL_INPUT(error,
                              "the link from \"%.160s\" to \"%.160s\" cannot have its length and "
                              "twist while the others have theirs; give it a stiffness",
                              cruise->armada->parts[link->parts[0]].name,
                              cruise->armada->parts[link->parts[1]].name);
        }
    }
    return true;
}

/* The first point of the surface on the way down along `up`, from the body's centre. */
static Vec3d surface_under(const Cruise *cruise, int body, Vec3d up) {
    const double reach = firmament_reach(cruise->firmament, cruise->loomings, body);
    double radius = reach;
    for (int round = 0; round < DESCENT_ROUNDS && radius > 0; round++) {
        const double gap =
            firmament_gap(cruise->firmament, cruise->loomings, body, vec3d_scale(up, radius)).gap_m;
        radius -= gap;
        if (fabs(gap) < 1e-12 * reach) {
            break;
        }
    }
    return vec3d_scale(up, maxd(radius, 0));
}

typedef struct {
    const Departure *launch;
    int first, end; /* its Rigids */
} Launching;

static void ship_move(Cruise *cruise, const Launching *ship, const Emplacement *by) {
    for (int i = ship->first; i < ship->end; i++) {
        Mote *mote = &cruise->motes[i];
        const Emplacement own = mote_emplacement(mote);
        const Emplacement moved = emplacement_within(by, &own);
        mote->at = moved.at;
        mote->axes = moved.axes;
    }
}

static double ship_clearance(const Cruise *cruise, const Launching *ship, int body, double most) {
    for (int i = ship->first; i < ship->end; i++) {
        most = rigid_clearance(cruise, i, body, most);
    }
    return most;
}

static void ship_lower(Cruise *cruise, const Launching *ship, int body, Vec3d up, double reach) {
    for (int round = 0; round < DESCENT_ROUNDS; round++) {
        const double gap = ship_clearance(cruise, ship, body, 4 * reach);
        ship_move(cruise, ship, &(Emplacement){vec3d_scale(up, -gap), basis_unturned()});
        if (fabs(gap) < 1e-6 * reach) {
            break;
        }
    }
}

static Orbiter ship_center(const Cruise *cruise, const Launching *ship) {
    Orbiter center = {0};
    for (int i = ship->first; i < ship->end; i++) {
        mote_gather(&center, &cruise->motes[i]);
    }
    return center;
}

/* About its centre of mass. */
static void ship_turn(Cruise *cruise, const Launching *ship, Vec3d turn) {
    const Vec3d center = ship_center(cruise, ship).at;
    const Basis unturned = basis_unturned();
    const Basis axes = attitude_turned(&unturned, turn);
    ship_move(cruise, ship, &(Emplacement){vec3d_sub(center, basis_out_of(&axes, center)), axes});
}

/* On rough ground it would stand on one point. This is the turn that leaves it clearest of the
 * ground, with which it sinks lowest; or none, if it would only topple. */
static Vec3d footing_turn(Cruise *cruise, const Launching *ship, int body, Vec3d up, double reach) {
    const Basis level = attitude_along(up, vec3d(1, 0, 0));
    Vec3d turn = {0};
    double best = 0;
    double tip = FIRST_TIP;
    for (int round = 0, misses = 0; round < DESCENT_ROUNDS && tip > LEAST_TIP; round++) {
        const double angle = GOLDEN_ANGLE * round;
        const Vec3d tried = vec3d_step(
            turn, basis_out_of(&level, vec3d(precise_cos(angle), precise_sin(angle), 0)), tip);
        ship_turn(cruise, ship, tried);
        const double gap = ship_clearance(cruise, ship, body, best + 2 * tip * reach);
        ship_turn(cruise, ship, vec3d_scale(tried, -1));
        misses = gap > best + 1e-3 * tip * reach ? 0 : misses + 1;
        turn = misses ? turn : tried;
        best = misses ? best : gap;
        tip *= misses && misses % TIPPING_TRIES == 0 ? 0.5 : 1;
        if (vec3d_length(turn) > MOST_TIPPING) {
            return vec3d(0, 0, 0);
        }
    }
    return turn;
}

/* Lowers it until it stands, leaning with the ground unless it is to start above it. */
static Basis ship_set_down(Cruise *cruise, const Launching *ship, int body, double reach) {
    const Departure *launch = ship->launch;
    const Vec3d site = surface_under(cruise, body, launch->up);
    /* From a height, the slope is that of as much ground as the ship covers. */
    const Vec3d over = vec3d_step(site, launch->up, cruise->firmament->landfalls[body] ? reach : 0);
    const Vec3d normal = firmament_gap(cruise->firmament, cruise->loomings, body, over).normal;
    const Vec3d up =
        launch->height > 0 || !(vec3d_dot(normal, launch->up) > 0) ? launch->up : normal;
    const Vec3d axis = vec3d_cross(launch->up, up);
    const double angle = precise_atan2(vec3d_length(axis), vec3d_dot(launch->up, up));
    Basis axes = attitude_turned(&launch->axes, vec3d_scale(vec3d_unit(axis), angle));
    cruise->convoys[ship->first].at = vec3d_add(cruise->loomings[body].body.at, site);
    ship_move(cruise, ship, &(Emplacement){vec3d_scale(up, 2 * reach), axes});
    ship_lower(cruise, ship, body, up, reach);
    if (launch->height == 0 && cruise->firmament->landfalls[body]) {
        const Vec3d turn = footing_turn(cruise, ship, body, up, reach);
        ship_turn(cruise, ship, turn);
        axes = attitude_turned(&axes, turn);
        ship_lower(cruise, ship, body, up, reach);
    }
    ship_move(cruise, ship, &(Emplacement){vec3d_scale(up, launch->height), basis_unturned()});
    return axes;
}

static void ship_launch(Cruise *cruise, const Launching *ship, double reach) {
    const Departure *launch = ship->launch;
    const int body = launch->ground < 0 ? -1 : firmament_find(cruise->firmament, launch->ground);
    Convoy *convoy = &cruise->convoys[ship->first];
    *convoy = (Convoy){.at = launch->at, .velocity = launch->velocity, .ground = -1};
    Basis axes = launch->axes;
    if (body < 0) {
        ship_move(cruise, ship, &(Emplacement){launch->offset, axes});
    } else {
        axes = ship_set_down(cruise, ship, body, reach);
    }
    const Orbiter center = ship_center(cruise, ship);
    Vec3d spin = launch->spin;
    if (body >= 0) {
        const Looming *looming = &cruise->loomings[body];
        const Vec3d offset = vec3d_add(looming_offset(looming, convoy->at), center.at);
        convoy->velocity = vec3d_add(convoy->velocity, looming_velocity(looming, offset));
        spin = vec3d_add(spin, looming->body.spin);
    }
    for (int i = ship->first; i < ship->end; i++) {
        const Rigid *rigid = &cruise->rigging->rigids[i];
        Mote *mote = &cruise->motes[i];
        mote->velocity = vec3d_cross(spin, vec3d_sub(mote->at, center.at));
        mote->momentum = inertia_times(rigid->moments, &mote->axes,
                                       vec3d_add(spin, basis_out_of(&axes, rigid->spin)));
    }
}

/* The angle by which each link turns from the last, on an arc whose ends are so many links apart.
 */
static double arc_bend(int links, double apart) {
    double low = 0;
    double high = 2 * PRECISE_PI / links;
    for (int round = 0; round < ARC_ROUNDS; round++) {
        const double bend = 0.5 * (low + high);
        const bool is_too_straight =
            precise_sin(0.5 * links * bend) > apart * precise_sin(0.5 * bend);
        low = is_too_straight ? bend : low;
        high = is_too_straight ? high : bend;
    }
    return low;
}

/* Straight, or if it is slack on an arc that sags towards the bodies. */
static void knots_lay(const Cable *cable, Vec3d down) {
    const Mote *first = &cable->motes[0];
    const Mote *last = &cable->motes[cable->last];
    const Vec3d span = vec3d_sub(last->at, first->at);
    const double apart = vec3d_length(span) / cable->link;
    const bool is_slack = apart < cable->last * (1 - 1e-12);
    const double bend = is_slack ? arc_bend(cable->last, apart) : 0;
    const double link = is_slack ? cable->link : vec3d_length(span) / cable->last;
    const Basis axes = attitude_along(span, down);
    for (int k = 1; k < cable->last; k++) {
        const double angle = bend * (0.5 * (cable->last + 1) - k);
        const Vec3d along = basis_out_of(&axes, vec3d(precise_sin(angle), 0, precise_cos(angle)));
        cable->motes[k].at = vec3d_step(cable->motes[k - 1].at, along, link);
        cable->motes[k].velocity = vec3d_step(
            first->velocity, vec3d_sub(last->velocity, first->velocity), (double)k / cable->last);
    }
}

static bool tether_lay(Cruise *cruise, int index, Error *error) {
    Cable cable = cable_of(cruise, index);
    const Cordage *cordage = cable.cordage;
    if (cable.ground >= 0) {
        const Basis *axes = &cruise->loomings[cable.ground].body.axes;
        cruise->anchors[index] = basis_into(
            axes, surface_under(cruise, cable.ground, basis_out_of(axes, cordage->ends[1].at)));
    }
    cable_tie(cruise, index);
    const Mote *first = &cable.motes[0];
    Mote *last = &cable.motes[cable.last];
    const bool is_free = cable.rigids[1] < 0 && cable.ground < 0;
    if (is_free) {
        const Vec3d span = basis_out_of(&cruise->motes[cable.rigids[0]].axes,
                                        vec3d_scale(cordage->ends[1].at, cordage->length));
        last->at = vec3d_add(first->at, span);
        last->velocity =
            vec3d_add(first->velocity, vec3d_cross(mote_spin(cruise, cable.rigids[0]), span));
    }
    const double apart = vec3d_length(vec3d_sub(last->at, first->at));
    const double length = isnan(cordage->length) ? apart : cordage->length;
    if (!(length > 0) || (isinf(cordage->stiffness) && apart > length * (1 + 1e-9))) {
        return FAIL_INPUT(error,
                          "the ends of the rope \"%.160s\" start %.10g apart, and its length is "
                          "%.10g; give it a greater \"length\", or a \"stiffness\"",
                          cable.tether->name, apart, length);
    }
    cable.link = cruise->link_lengths[index] = length / cable.last;
    knots_lay(&cable, cruise->convoys[first->convoy].gravity);
    for (int k = 1; k < cable.last + is_free; k++) {
        cable.motes[k].mass = cordage->mass / (cable.last - 1 + is_free);
    }
    return true;
}

static bool ground_check(const Cruise *cruise, Error *error) {
    const MeetingPoint *points = cruise->points.items;
    for (size_t i = 0; i < cruise->points.count; i++) {
        const PartMeeting *meeting = point_meeting(cruise, &points[i]);
        char room[ROSTER_NAME_SIZE];
        if (meeting->ground >= 0 && points[i].gap < -cruise->rigging->mounts[meeting->part].size) {
            return FAIL_INPUT(error,
                              "\"%.160s\" starts inside \"%.160s\"; move its ship out, or set it "
                              "down with \"on\" and \"site_deg\"",
                              cruise->armada->parts[meeting->part].name,
                              cruise_body_name(cruise, meeting->ground, room));
        }
    }
    return true;
}

bool cruise_launch(Cruise *cruise, Error *error) {
    const Armada *armada = cruise->armada;
    const Rigging *rigging = cruise->rigging;
    firmament_at(cruise->firmament, 0, true, cruise->loomings);
    for (int i = 0; i < rigging->rigid_count; i++) {
        const Rigid *rigid = &rigging->rigids[i];
        cruise->motes[i] = (Mote){.at = rigid->built.at,
                                  .axes = rigid->built.axes,
                                  .mass = rigid->mass,
                                  .convoy = ship_first_rigid(cruise, rigid->ship)};
    }
    links_settle(cruise);
    bool is_sound = links_check(cruise, error);
    for (int i = 0; i < armada->ship_count; i++) {
        const Launching launching = {&rigging->launches[i], ship_first_rigid(cruise, i),
                                     ship_first_rigid(cruise, i + 1)};
        ship_launch(cruise, &launching, armada->ships[i].reach);
    }
    convoys_regroup(cruise);
    convoys_feel_gravity(cruise);
    for (int i = 0; i < armada->tether_count && is_sound; i++) {
        is_sound = tether_lay(cruise, i, error);
    }
    convoys_recenter(cruise);
    convoys_feel_gravity(cruise);
    cruise_arrive(cruise);
    return is_sound && ground_check(cruise, error);
}
