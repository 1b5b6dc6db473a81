/* Steps a cruise through time. Every step is a power of two of one unit, and ends on a multiple of
 * itself, so a steady motion has a steady step. A time between two steps is reached by a short step
 * that is then forgotten. */
#include "base/memory.h"
#include "orbit/gravity/joined.h"
#include "orbit/ships/cable.h"
#include "orbit/stated.h"

static const double MOST_STEPS = 1e8;
/* Short steps may soon be over, so a seek is given up only if a long run of them is hopeless. */
static const double HOPELESS_STEPS = 1e13;
enum { JUDGED_RUN = 1 << 14, APPROACH_STEPS = 256 };
/* The bodies are asked again within this angle of their own motion, and so many steps of an orbit.
 */
static const double SPAN_ANGLE = 1.0 / 16, SPAN_STEPS = 64;
/* Nor more of their own steps than this, which a ship far from a lone body would otherwise ask. */
static const double SPAN_MOST_HOPS = 1 << 20;
/* The ground is resolved to this share of the smallest ship's reach. */
static const double GRAIN = 0.25;
/* As a share of the time, the least step that still has digits. */
static const double LEAST_STEP = 0x1p-48;

struct Fleet {
    Device *device;
    Firmament firmament;
    Cruise cruise, aside;
    double tick, unit;
    double first_step;
    int64_t step_count;
    double run_start;
    double until; /* the end of the next step; or the time, until that is chosen */
    Error failure;
    PartState *ships, *parts;
    KnotState *knots;
};

static void parts_show(Fleet *fleet, const Cruise *cruise) {
    for (int i = 0; i < cruise->armada->part_count; i++) {
        const int rigid = cruise->rigging->mounts[i].rigid;
        const Mote *mote = &cruise->motes[rigid];
        const Convoy *convoy = &cruise->convoys[mote->convoy];
        const PlacedConvex placed = part_placed(cruise, i, vec3d(0, 0, 0));
        const Vec3d spin = mote_spin(cruise, rigid);
        fleet->parts[i] = (PartState){
            .at = vec3d_add(convoy->at, vec3d_add(mote->at, placed.at)),
            .velocity = vec3d_add(convoy->velocity,
                                  vec3d_add(mote->velocity, vec3d_cross(spin, placed.at))),
            .spin = spin,
            .axes = placed.axes};
    }
    burns_show(cruise, fleet->parts);
}

static void ship_show(Fleet *fleet, const Cruise *cruise, int index) {
    const Rigging *rigging = cruise->rigging;
    const Ship *ship = &cruise->armada->ships[index];
    const int first = ship_first_rigid(cruise, index);
    const Mote *mote = &cruise->motes[first];
    const Convoy *convoy = &cruise->convoys[mote->convoy];
    Orbiter center = {0};
    for (int i = first; i < ship_first_rigid(cruise, index + 1); i++) {
        Orbiter rigid = motes_apart(cruise, first, i);
        rigid.mass = rigging->rigids[i].mass;
        orbiter_gather(&center, &rigid);
    }
    const Basis unturned = basis_unturned();
    const Basis own = attitude_seen_from(&rigging->rigids[first].built.axes, &unturned);
    PartState *state = &fleet->ships[index];
    *state = (PartState){
        .at = vec3d_add(convoy->at, vec3d_add(mote->at, center.at)),
        .velocity = vec3d_add(convoy->velocity, vec3d_add(mote->velocity, center.velocity)),
        .spin = mote_spin(cruise, first),
        .axes = attitude_within(&mote->axes, &own)};
    for (int i = ship->first_part; i < ship->first_part + ship->part_count; i++) {
        state->thrust = vec3d_add(state->thrust, fleet->parts[i].thrust);
    }
}

static void fleet_show(Fleet *fleet, const Cruise *cruise) {
    parts_show(fleet, cruise);
    for (int i = 0; i < cruise->armada->ship_count; i++) {
        ship_show(fleet, cruise, i);
    }
    for (int i = 0; i < cruise->armada->knot_count; i++) {
        const Mote *mote = &cruise->motes[cruise->rigging->rigid_count + i];
        const Convoy *convoy = &cruise->convoys[mote->convoy];
        fleet->knots[i] =
            (KnotState){vec3d_add(convoy->at, mote->at),
                        vec3d_add(convoy->velocity, mote->velocity), cruise->knots[i].is_parted};
    }
}

static const char *mote_name(const Cruise *cruise, int mote) {
    return mote < cruise->rigging->rigid_count
               ? cruise->armada->parts[cruise->rigging->rigids[mote].first_part].name
               : cable_with(cruise, mote).tether->name;
}

static bool cruise_check(const Cruise *cruise, Error *error) {
    const int lost = cruise_lost(cruise);
    if (lost >= 0) {
        return FAIL_RUNNING(error,
                            "\"%.160s\" has no finite state at time %.9g; check its mass, its "
                            "burns and what it passes near",
                            mote_name(cruise, lost), cruise->time);
    }
    return cruise->points.count <= CONTACTS_MOST ||
           FAIL_RUNNING(error, "at time %.9g the ships touch at over %d points; use fewer parts",
                        cruise->time, CONTACTS_MOST);
}

/* The greatest power of two of the unit that is no longer. With no limit, it doubles the time. */
static double step_within(const Fleet *fleet, double limit) {
    int exponent;
    frexp((isinf(limit) ? maxd(fleet->cruise.time, fleet->unit) : limit) / fleet->unit, &exponent);
    return limit > 0 ? ldexp(fleet->unit, exponent - 1) : 0;
}

static double next_multiple(double time, double step) {
    const double count = floor(time / step + 0.5);
    return count * step > time ? count * step : (count + 1) * step;
}

static bool progress_check(Fleet *fleet, double sought, Error *error) {
    if (++fleet->step_count % JUDGED_RUN) {
        return true;
    }
    const double time = fleet->cruise.time;
    const double step = (time - fleet->run_start) / JUDGED_RUN;
    fleet->run_start = time;
    return ((double)fleet->step_count < MOST_STEPS && sought - time < HOPELESS_STEPS * step) ||
           FAIL_RUNNING(error,
                        "after %lld steps the ships are at time %.9g, and steps of %.3g will not "
                        "bring them to %g; damp their springs, or ease their burns and ropes",
                        (long long)fleet->step_count, time, step, sought);
}

static bool until_settle(Fleet *fleet, Error *error) {
    Cruise *cruise = &fleet->cruise;
    Firmament *firmament = &fleet->firmament;
    const CruisePace pace = cruise_pace(cruise, fleet->tick);
    const double step = step_within(fleet, pace.step);
    if (!(step > LEAST_STEP * cruise->time)) {
        return FAIL_RUNNING(error,
                            "at time %.9g \"%.160s\" needs steps of %.3g, too short to go on with; "
                            "if it meets a point mass, give that a \"radius\"",
                            cruise->time, mote_name(cruise, pace.hasty), step);
    }
    if (cruise->time >= firmament->end) {
        const double their_step = firmament->surroundings->step;
        const double span =
            mind(mind(SPAN_ANGLE * firmament_time(firmament), SPAN_STEPS * pace.orbit),
                 their_step > 0 ? SPAN_MOST_HOPS * their_step : HUGE_VAL);
        const double least = maxd(step_within(fleet, span), LEAST_STEP * cruise->time);
        if (!firmament_extend(firmament, next_multiple(cruise->time, least), error)) {
            return false;
        }
        firmament_at(firmament, 0, true, cruise->loomings);
        convoys_cast_off(cruise);
    }
    cruise->stride = mind(step_within(fleet, pace.stride), firmament->end - firmament->start);
    fleet->until = mind(next_multiple(cruise->time, step), mind(firmament->end, pace.event));
    return true;
}

Fleet *fleet_begin(Device *device, const Armada *armada, const Surroundings *surroundings,
                   double tick, Impacts *impacts) {
    Fleet *fleet = memory_new(1, sizeof *fleet);
    fleet->device = device;
    fleet->tick = stated_or(tick, HUGE_VAL);
    fleet->unit = stated_or(tick, 1);
    fleet->ships = memory_new((size_t)armada->ship_count + 1, sizeof *fleet->ships);
    fleet->parts = memory_new((size_t)armada->part_count + 1, sizeof *fleet->parts);
    fleet->knots = memory_new((size_t)armada->knot_count + 1, sizeof *fleet->knots);
    double least_reach = SYSTEM_LARGEST;
    for (int i = 0; i < armada->ship_count; i++) {
        least_reach = mind(least_reach, armada->ships[i].reach);
    }
    firmament_begin(&fleet->firmament, device, surroundings, GRAIN * least_reach);
    fleet->cruise = cruise_new(armada, &fleet->firmament, impacts);
    fleet->aside = cruise_new(armada, &fleet->firmament, NULL);
    fleet_restart(fleet);
    return fleet;
}

void fleet_restart(Fleet *fleet) {
    Cruise *cruise = &fleet->cruise;
    const Cruise fresh = cruise_new(cruise->armada, &fleet->firmament, cruise->impacts);
    cruise_free(cruise);
    *cruise = fresh;
    fleet->first_step = HUGE_VAL;
    fleet->step_count = 0;
    fleet->run_start = fleet->until = 0;
    fleet->failure.kind = ERROR_NONE;
    if (!device_is_live(fleet->device)) {
        firmament_plan(&fleet->firmament);
    }
    if (firmament_rewind(&fleet->firmament, &fleet->failure) &&
        cruise_launch(cruise, &fleet->failure) && cruise_check(cruise, &fleet->failure)) {
        const double coast = cruise_pace(cruise, fleet->tick).coast;
        fleet->first_step = isinf(coast) ? coast : step_within(fleet, coast);
    }
    fleet_show(fleet, cruise);
}

void fleet_end(Fleet *fleet) {
    cruise_free(&fleet->aside);
    cruise_free(&fleet->cruise);
    firmament_end(&fleet->firmament);
    free(fleet->knots);
    free(fleet->parts);
    free(fleet->ships);
    free(fleet);
}

static bool until_choose(Fleet *fleet, double sought, Error *error) {
    return fleet->until != fleet->cruise.time ||
           (until_settle(fleet, error) && progress_check(fleet, sought, error));
}

static bool fleet_reach(Fleet *fleet, double time, Error *error) {
    Cruise *cruise = &fleet->cruise;
    while (cruise->time < time) {
        if (!until_choose(fleet, time, error)) {
            return false;
        }
        if (fleet->until > time) {
            cruise_copy(&fleet->aside, cruise);
            cruise = &fleet->aside;
        }
        cruise_step(cruise, mind(fleet->until, time));
        if (!cruise_check(cruise, error)) {
            return false;
        }
    }
    fleet_show(fleet, cruise);
    return true;
}

static bool distance_check(const Fleet *fleet, double time, Error *error) {
    if (fleet->first_step == 0) {
        return FAIL_INPUT(error, "a ship starts at the very centre of a body; give it a "
                                 "\"position\" or an \"orbit\"");
    }
    if (time > MOST_STEPS * fleet->first_step) {
        return FAIL_INPUT(error,
                          "the ships need a step of %g, so time %g is %.3g steps away, and the "
                          "most is %g; set a shorter \"duration\", or ease their spin or "
                          "\"tick\"",
                          fleet->first_step, time, time / fleet->first_step, MOST_STEPS);
    }
    return true;
}

bool fleet_seek(Fleet *fleet, double time, Error *error) {
    if (!distance_check(fleet, time, error)) {
        return false;
    }
    if (!device_is_live(fleet->device)) {
        firmament_plan(&fleet->firmament);
        return true;
    }
    if (fleet->failure.kind != ERROR_NONE || !fleet_reach(fleet, time, &fleet->failure)) {
        *error = fleet->failure;
        return false;
    }
    return true;
}

static bool steps_approach(Fleet *fleet, double sought, double *time, Error *error) {
    Cruise *cruise = &fleet->cruise;
    for (int n = 0; n < APPROACH_STEPS && cruise->time < *time; n++) {
        if (!until_choose(fleet, sought, error)) {
            return false;
        }
        if (fleet->until > *time) {
            return true;
        }
        cruise_step(cruise, fleet->until);
        if (!cruise_check(cruise, error)) {
            return false;
        }
    }
    *time = cruise->time;
    return true;
}

bool fleet_approach(Fleet *fleet, double sought, double *time, Error *error) {
    if (!distance_check(fleet, sought, error)) {
        return false;
    }
    if (fleet->failure.kind != ERROR_NONE ||
        !steps_approach(fleet, sought, time, &fleet->failure)) {
        *error = fleet->failure;
        return false;
    }
    return true;
}

void fleet_visit(Folio *folio, Fleet *fleet) {
    firmament_visit(folio, &fleet->firmament);
    cruise_visit(folio, &fleet->cruise);
    folio_prefix(folio, "fleet.");
    folio_count(folio, "step_count", &fleet->step_count);
    FOLIO_DOUBLES(folio, "run_start", fleet->run_start);
    FOLIO_DOUBLES(folio, "until", fleet->until);
    folio_require(folio, fleet->until >= fleet->cruise.time &&
                             fleet->until <= fleet->firmament.end &&
                             isfinite(fleet->firmament.end));
}

FleetState fleet_state(const Fleet *fleet) {
    return (FleetState){fleet->ships, fleet->parts, fleet->knots};
}

double fleet_tick(const Fleet *fleet) {
    return fleet->first_step;
}
