/* How soon things could meet, so that no step lets one pass through another. */
#include "orbit/collide/broad.h"
#include "orbit/ships/cruise.h"

double time_to_cover(double room, double speed, double acceleration) {
    const double root = sqrt(speed * speed + 2 * acceleration * room);
    return speed + root > 0 ? 2 * room / (speed + root) : HUGE_VAL;
}

/* What stands on a body goes with it. */
static Vec3d mote_acceleration(const Cruise *cruise, int index) {
    const Mote *mote = &cruise->motes[index];
    const Convoy *convoy = &cruise->convoys[mote->convoy];
    return convoy->ground >= 0 ? cruise->loomings[convoy->ground].body.acceleration
                               : vec3d_add(convoy->gravity, mote->tide);
}

static double fall_rate(const Cruise *cruise, int index, int body) {
    const Mote *mote = &cruise->motes[index];
    return vec3d_length(vec3d_sub(vec3d_add(cruise->convoys[mote->convoy].gravity, mote->tide),
                                  cruise->loomings[body].body.acceleration));
}

/* Nothing that is outside a skin may get more than half way through it. */
static double time_to_meet(double gap, double size, double speed, double acceleration) {
    const double half_skin = 0.5 * CONTACT_SKIN * size;
    return time_to_cover(maxd(gap - half_skin, half_skin), speed, acceleration);
}

/* The gap from which a step is too short to get there. */
static double gap_needed(double time, double size, double speed, double acceleration) {
    const double room = time * (speed + 0.5 * acceleration * time);
    return speed + acceleration > 0 ? mind(room + CONTACT_SKIN * size, SYSTEM_LARGEST) : 0;
}

static double ground_time(const Cruise *cruise, int index, int body, double shove, double time) {
    const Rigid *rigid = &cruise->rigging->rigids[index];
    const double reach = firmament_reach(cruise->firmament, cruise->loomings, body);
    const Orbiter from = mote_from_body(cruise, index, body);
    const double fall = fall_rate(cruise, index, body) + shove;
    const double outside = vec3d_length(from.at) - reach - rigid->reach;
    const double safe =
        outside > 0 ? time_to_meet(outside, rigid->size, vec3d_length(from.velocity), fall) : 0;
    if (reach <= 0 || safe >= time || outside > reach) {
        return reach <= 0 ? time : mind(time, safe);
    }
    const Vec3d spin = cruise->loomings[body].body.spin;
    const double speed = rigid_ground_speed(cruise, index, body);
    const double swing = fall + vec3d_dot(spin, spin) * vec3d_length(from.at);
    const double gap =
        rigid_clearance(cruise, index, body, gap_needed(time, rigid->size, speed, swing));
    return mind(time, maxd(safe, time_to_meet(gap, rigid->size, speed, swing)));
}

static void gap_narrow(Cruise *cruise, const PartsPair *pair, void *gap) {
    const PartMeeting *meeting =
        meeting_find(&cruise->meetings, pair->parts[0], pair->parts[1], -1);
    double *least = gap;
    if (!meeting || !meeting->is_ghost) {
        const double own =
            meeting ? 0 : -convex_encounter(&pair->placed[0], &pair->placed[1]).depth;
        *least = mind(*least, maxd(own, 0));
    }
}

static double pair_time(Cruise *cruise, EnvelopePair pair, double shove, double time) {
    const Rigid *a = &cruise->rigging->rigids[pair.first];
    const Rigid *b = &cruise->rigging->rigids[pair.second];
    const Orbiter apart = motes_apart(cruise, pair.first, pair.second);
    const double size = mind(a->size, b->size);
    const double acceleration =
        shove + vec3d_length(vec3d_sub(mote_acceleration(cruise, pair.first),
                                       mote_acceleration(cruise, pair.second)));
    const double outside = vec3d_length(apart.at) - a->reach - b->reach;
    double speed = vec3d_length(apart.velocity);
    const double safe = outside > 0 ? time_to_meet(outside, size, speed, acceleration) : 0;
    if (safe >= time || outside > a->reach + b->reach) {
        return mind(time, safe);
    }
    const Vec3d spins[2] = {mote_spin(cruise, pair.first), mote_spin(cruise, pair.second)};
    speed += vec3d_length(spins[0]) * a->reach + vec3d_length(spins[1]) * b->reach;
    if (cruise->motes[pair.first].convoy == cruise->motes[pair.second].convoy) {
        /* What turns as one does not close. */
        const Vec3d slip = vec3d_sub(apart.velocity, vec3d_cross(spins[0], apart.at));
        speed = mind(speed,
                     vec3d_length(slip) + vec3d_length(vec3d_sub(spins[1], spins[0])) * b->reach);
    }
    if (time_to_meet(0, size, speed, acceleration) >= time) {
        return time;
    }
    double gap = gap_needed(time, size, speed, acceleration);
    parts_pair(cruise, pair.first, pair.second, &gap, gap_narrow, &gap);
    return mind(time, maxd(safe, time_to_meet(gap, size, speed, acceleration)));
}

double nearness_time(Cruise *cruise, double shove, double time) {
    double spread = 0;
    for (int i = 0; i < cruise->rigging->rigid_count; i++) {
        for (int body = 0; body < cruise->firmament->count && !mote_is_moored(cruise, i); body++) {
            time = ground_time(cruise, i, body, shove, time);
        }
        spread = maxd(spread, vec3d_length(vec3d_sub(mote_acceleration(cruise, i),
                                                     mote_acceleration(cruise, 0))));
    }
    rigids_pair(cruise, mind(time, SYSTEM_LARGEST), spread + shove);
    for (size_t i = 0; i < cruise->pairs.count; i++) {
        const EnvelopePair pair = ((const EnvelopePair *)cruise->pairs.items)[i];
        if (!mote_is_moored(cruise, pair.first) || !mote_is_moored(cruise, pair.second)) {
            time = pair_time(cruise, pair, shove, time);
        }
    }
    return time;
}

double touch_time(const Cruise *cruise, double shove) {
    const MeetingPoint *points = cruise->points.items;
    double time = HUGE_VAL;
    for (size_t i = 0; i < cruise->points.count; i++) {
        const MeetingPoint *point = &points[i];
        const PartMeeting *meeting = point_meeting(cruise, point);
        if (!meeting->is_touching && !mote_is_moored(cruise, point->rigids[1])) {
            const Convoy *convoy = &cruise->convoys[cruise->motes[point->rigids[1]].convoy];
            const double closing = -vec3d_dot(point_velocity(cruise, point), point->normal);
            const int ground = meeting->ground >= 0 ? meeting->ground : convoy->ground;
            const double fall = ground >= 0 ? fall_rate(cruise, point->rigids[1], ground) : 0;
            time = mind(time, time_to_cover(point->gap, closing, fall + shove));
        }
    }
    return time;
}
