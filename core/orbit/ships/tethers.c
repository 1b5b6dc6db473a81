/* Ropes between ships. A tied knot has the lightness of the point that holds it, so a rope and its
 * ships are relaxed together, and the ships take the pulls that the rope finds. */
#include "math/hash.h"
#include "math/noise.h"
#include "orbit/ropes/rope.h"
#include "orbit/ships/cable.h"

/* A rope has about so many gusts along it. The noise repeats after so many in time. */
static const float GUSTS = 2.3f;
enum { GUST_PERIOD = 4096 };

/* How quickly a long step is forgotten, in judging a rope's leisure. */
static const double FORGETTING = 0.25;

static void cable_pull(Cruise *cruise, const Cable *cable, double kick) {
    for (int k = 0; k <= cable->last; k++) {
        cable_push(cruise, cable, k, vec3d_scale(cable_force(cable, k), kick));
    }
}

void tethers_pull(Cruise *cruise, double kick) {
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        const Cable cable = cable_of(cruise, i);
        cable_pull(cruise, &cable, kick);
    }
}

/* The ends take up what the knots between them lose. */
static void piece_damp(Cruise *cruise, const Cable *cable, int first, int last, double kick) {
    const double rate = cable->cordage->damping * kick;
    const bool is_loose = cable->motes[first].mass > 0 || cable->motes[last].mass > 0;
    const double share = rate / (1 + rate * (is_loose ? last - first : 1));
    const Vec3d from = cable->motes[first].velocity;
    const Vec3d across = vec3d_sub(cable->motes[last].velocity, from);
    Vec3d taken[2] = {0};
    for (int k = first + 1; k < last; k++) {
        const double along = (double)(k - first) / (last - first);
        const Vec3d loss =
            vec3d_scale(vec3d_sub(cable->motes[k].velocity, vec3d_step(from, across, along)),
                        share * cable->motes[k].mass);
        cable_push(cruise, cable, k, vec3d_scale(loss, -1));
        taken[0] = vec3d_step(taken[0], loss, 1 - along);
        taken[1] = vec3d_step(taken[1], loss, along);
    }
    cable_push(cruise, cable, first, taken[0]);
    cable_push(cruise, cable, last, taken[1]);
}

static void cable_blow(const Cable *cable, double time, double kick) {
    const double gusts = time / cable->cordage->gust_time;
    const float when =
        (float)clampd(gusts - GUST_PERIOD * floor(gusts / GUST_PERIOD), 0, GUST_PERIOD);
    for (int k = 0; k <= cable->last; k++) {
        float parts[3];
        for (int axis = 0; axis < 3; axis++) {
            parts[axis] = noise_periodic(hash1(cable->cordage->seed, axis),
                                         GUSTS * (float)k / (float)cable->last, when, GUST_PERIOD,
                                         GUST_PERIOD);
        }
        Mote *mote = &cable->motes[k];
        mote->velocity =
            vec3d_step(mote->velocity, vec3_widened(vec3(parts[0], parts[1], parts[2])),
                       mote->mass > 0 ? cable->cordage->breeze * kick : 0);
    }
}

void tethers_stir(Cruise *cruise, double kick) {
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        const Cable cable = cable_of(cruise, i);
        for (int first = 0; first < cable.last && cable.cordage->damping > 0;) {
            const int last = cable_piece_end(&cable, first);
            piece_damp(cruise, &cable, first, last, kick);
            first = last + 1;
        }
        if (cable.cordage->breeze > 0) {
            cable_blow(&cable, cruise->time, kick);
        }
    }
}

static Vec3d knot_trial(const Cruise *cruise, int index, const Cable *cable, int knot) {
    const int side = knot > 0;
    if (cable->motes[knot].mass > 0) {
        return cable->trials[knot].at;
    }
    if (cable->rigids[side] >= 0) {
        return emplacement_point(&cruise->trials[cable->rigids[side]],
                                 cable->cordage->ends[side].at);
    }
    const Convoy *convoy = &cruise->convoys[cable->motes[knot].convoy];
    const Looming *next = &cruise->upcoming[cable->ground];
    return vec3d_sub(basis_out_of(&next->body.axes, cruise->anchors[index]),
                     vec3d_add(looming_offset(next, convoy->at), convoy->moved));
}

static void cable_part(Cruise *cruise, const Cable *cable) {
    int worst = -1;
    double most = cable->cordage->breaking_load;
    for (int k = 0; k < cable->last; k++) {
        const double tension = vec3d_length(cable->strains[k].pull);
        worst = tension > most ? k : worst;
        most = maxd(most, tension);
    }
    if (worst < 0) {
        return;
    }
    const TetherEnd *ends = cable->cordage->ends;
    const ShipPart *parts = cruise->armada->parts;
    const Mote *mote = &cable->motes[worst];
    char room[ROSTER_NAME_SIZE];
    impacts_add(cruise->impacts,
                (Impact){.time = cruise->time,
                         .kind = IMPACT_BREAK,
                         .one = parts[ends[0].part].name,
                         .other = ends[1].part >= 0 ? parts[ends[1].part].name
                                  : cable->ground >= 0
                                      ? cruise_body_name(cruise, cable->ground, room)
                                      : cable->tether->name,
                         .at = vec3d_add(cruise->convoys[mote->convoy].at, mote->at),
                         .load = most});
    cable->strains[worst].is_parted = true;
    for (int k = 0; k < cable->last; k++) {
        cable->strains[k].pull = vec3d(0, 0, 0);
    }
}

/* The ground, or a ship's own links, may undo some of what a rope has relaxed. That stretch is
 * taken up no faster than it came. To do so in a shorter step would fling the ships, which would
 * shorten the step again. */
static double link_spare(const Cruise *cruise, const Cable *cable, int knot, double step) {
    const Mote *ends = &cable->motes[knot];
    double *leisure = &cable->strains[knot].leisure;
    const double stretch = vec3d_length(vec3d_sub(ends[1].at, ends[0].at)) - cable->link;
    const double longest = maxd(*leisure - FORGETTING * step, maxd(step, cruise->last_step));
    const bool is_strained =
        stretch > 0 && isinf(cable->cordage->stiffness) && !cruise->convoys[ends->convoy].is_moored;
    *leisure = is_strained ? longest : 0;
    return is_strained ? stretch * (1 - step / longest) : 0;
}

void tethers_relax(Cruise *cruise, double step) {
    /* A pull acts for the second half of the last step and the first half of this one. */
    const double kick = 0.5 * (cruise->last_step + step);
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        const Cable cable = cable_of(cruise, i);
        cruise->chain.count = 0;
        for (int k = 0; k <= cable.last; k++) {
            const double lightness = cable_linked_lightness(cruise, &cable, k);
            LIST_ADD(&cruise->chain, Knot) =
                (Knot){.at = vec3d_step(knot_trial(cruise, i, &cable, k), cable_force(&cable, k),
                                        -lightness * kick * step),
                       .before = cable.motes[k].at,
                       .lightness = lightness,
                       .tension = vec3d_length(cable.strains[k].pull),
                       .spare = k < cable.last ? link_spare(cruise, &cable, k, step) : 0};
        }
        Knot *knots = cruise->chain.items;
        for (int first = 0; first < cable.last; first = cable_piece_end(&cable, first) + 1) {
            const Rope piece = {.knots = knots + first,
                                .count = cable_piece_end(&cable, first) - first + 1,
                                .link = cable.link,
                                .give = 1 / (cable.cordage->stiffness * cable.last),
                                .passes = cable.cordage->passes};
            if (piece.count > 1 && !cruise->convoys[cable.motes[first].convoy].is_moored) {
                rope_relax(&piece, sqrt(kick * step));
            }
        }
        cable_pull(cruise, &cable, -kick);
        for (int k = 0; k < cable.last; k++) {
            cable.strains[k].pull = knots[k].pull;
        }
        if (cruise->impacts) {
            cable_part(cruise, &cable);
        }
        cable_pull(cruise, &cable, kick);
    }
}

/* It sticks where it lies, until the rope lifts it, or drags it further than it is pressed in. */
static void knot_land(Cruise *cruise, int index) {
    Mote *mote = &cruise->motes[index];
    KnotStrain *strain = &cruise->knots[index - cruise->rigging->rigid_count];
    const int last_ground = strain->is_lying ? strain->ground : -1;
    strain->is_lying = false;
    for (int body = 0; body < cruise->firmament->count; body++) {
        const double reach = firmament_reach(cruise->firmament, cruise->loomings, body);
        const Orbiter from = mote_from_body(cruise, index, body);
        if (reach <= 0 || !(vec3d_length(from.at) < reach)) {
            continue;
        }
        const LandfallGap gap = firmament_gap(cruise->firmament, cruise->loomings, body, from.at);
        if (!(gap.gap_m < 0)) {
            continue;
        }
        const Attractor *ground = &cruise->loomings[body].body;
        Vec3d move = vec3d_scale(gap.normal, -gap.gap_m);
        if (body == last_ground) {
            const Vec3d back =
                vec3d_sub(basis_out_of(&ground->axes, strain->bed), vec3d_add(from.at, move));
            const double slid = vec3d_length(back);
            move = vec3d_step(move, back, slid <= -gap.gap_m ? 1 : -gap.gap_m / slid);
        }
        mote->at = vec3d_add(mote->at, move);
        mote->velocity =
            vec3d_add(mote->velocity, vec3d_sub(vec3d_cross(ground->spin, from.at), from.velocity));
        strain->is_lying = true;
        strain->ground = body;
        strain->bed = basis_into(&ground->axes, vec3d_add(from.at, move));
    }
}

void tethers_tie(Cruise *cruise) {
    for (int i = 0; i < cruise->armada->tether_count; i++) {
        cable_tie(cruise, i);
    }
}

void tethers_land(Cruise *cruise) {
    for (int i = cruise->rigging->rigid_count; i < cruise->mote_count; i++) {
        if (cruise->motes[i].mass > 0 && !mote_is_moored(cruise, i)) {
            knot_land(cruise, i);
        }
    }
}
