/* Where parts meet each other and the ground. Steps shorten until a closing gap is within the slop.
 * The hit is then an impulse, by Newton's law of bounce and Coulomb's of friction. */
#include "orbit/collide/broad.h"
#include "orbit/ships/cruise.h"

/* In slops: the gap at which a touch is over, and how much of an overlap a step undoes at most. */
static const double PARTING = 2;
static const double RECOVERY = 0.5;

static Vec3d arm_velocity(const Cruise *cruise, int rigid, Vec3d arm) {
    return vec3d_cross(mote_spin(cruise, rigid), arm);
}

const PartMeeting *point_meeting(const Cruise *cruise, const MeetingPoint *point) {
    return (const PartMeeting *)cruise->meetings.items + point->meeting;
}

Vec3d point_velocity(const Cruise *cruise, const MeetingPoint *point) {
    const int ground = point_meeting(cruise, point)->ground;
    const Vec3d second = arm_velocity(cruise, point->rigids[1], point->arms[1]);
    if (ground >= 0) {
        return vec3d_add(vec3d_sub(mote_from_body(cruise, point->rigids[1], ground).velocity,
                                   vec3d_cross(cruise->loomings[ground].body.spin, point->arms[0])),
                         second);
    }
    return vec3d_add(motes_apart(cruise, point->rigids[0], point->rigids[1]).velocity,
                     vec3d_sub(second, arm_velocity(cruise, point->rigids[0], point->arms[0])));
}

static void touch_report(const Cruise *cruise, const PartMeeting *meeting,
                         const MeetingPoint *point) {
    const Mote *mote = &cruise->motes[point->rigids[1]];
    char room[ROSTER_NAME_SIZE];
    impacts_add(
        cruise->impacts,
        (Impact){
            .time = cruise->time,
            .kind = meeting->ground >= 0 ? IMPACT_LANDING : IMPACT_HIT,
            .one = cruise->armada->parts[meeting->part].name,
            .other = meeting->ground >= 0 ? cruise_body_name(cruise, meeting->ground, room)
                                          : cruise->armada->parts[meeting->other].name,
            .at = vec3d_add(cruise->convoys[mote->convoy].at, vec3d_add(mote->at, point->arms[1])),
            .speed = maxd(-vec3d_dot(point_velocity(cruise, point), point->normal), 0)});
}

/* From the nearest point that its meeting had. */
static void point_inherit(const Cruise *cruise, const PartMeeting *old, MeetingPoint *point) {
    const MeetingPoint *points = cruise->old_points.items;
    const ptrdiff_t meeting = old - (const PartMeeting *)cruise->old_meetings.items;
    double least = HUGE_VAL;
    for (size_t i = 0; i < cruise->old_points.count; i++) {
        if (points[i].meeting == meeting &&
            vec3d_chord2(points[i].arms[1], point->arms[1]) < least) {
            least = vec3d_chord2(points[i].arms[1], point->arms[1]);
            point->impulses[0] = points[i].impulses[0];
            point->impulses[1] = points[i].impulses[1];
        }
    }
}

/* Adds the meeting whose points are those from `first` on. */
static void meeting_add(Cruise *cruise, PartMeeting meeting, size_t first, bool is_fresh) {
    if (cruise->points.count == first) {
        return;
    }
    MeetingPoint *points = cruise->points.items;
    const MeetingPoint *deepest = &points[first];
    for (size_t i = first; i < cruise->points.count; i++) {
        deepest = points[i].gap < deepest->gap ? &points[i] : deepest;
    }
    const PartMeeting *old =
        meeting_find(&cruise->old_meetings, meeting.part, meeting.other, meeting.ground);
    for (size_t i = first; old && i < cruise->points.count; i++) {
        point_inherit(cruise, old, &points[i]);
    }
    const bool was_touching = old && old->is_touching;
    meeting.is_ghost =
        old ? old->is_ghost : is_fresh && meeting.other >= 0 && deepest->gap < -deepest->slop;
    meeting.is_touching =
        !meeting.is_ghost && deepest->gap <= deepest->slop * (was_touching ? PARTING : 1);
    meeting.touched_at = was_touching ? old->touched_at : cruise->time;
    LIST_ADD(&cruise->meetings, PartMeeting) = meeting;
    if (meeting.is_touching && !was_touching && !is_fresh && cruise->impacts) {
        touch_report(cruise, &meeting, deepest);
    }
    cruise->points.count = meeting.is_ghost ? first : cruise->points.count;
}

static void parts_meet(Cruise *cruise, const PartsPair *pair, void *is_fresh) {
    const PartMount *a = &cruise->rigging->mounts[pair->parts[0]];
    const PartMount *b = &cruise->rigging->mounts[pair->parts[1]];
    const double size = mind(a->size, b->size);
    const Manifold manifold =
        convex_manifold(&pair->placed[0], &pair->placed[1], CONTACT_SKIN * size);
    const size_t first = cruise->points.count;
    for (const Encounter *it = manifold.points; it < manifold.points + manifold.count; it++) {
        /* One point for both, or friction would make angular momentum. */
        const Vec3d middle = vec3d_scale(vec3d_add(it->on_first, it->on_second), 0.5);
        LIST_ADD(&cruise->points, MeetingPoint) =
            (MeetingPoint){.meeting = (int)cruise->meetings.count,
                           .rigids = {a->rigid, b->rigid},
                           .arms = {middle, vec3d_sub(middle, pair->apart)},
                           .normal = it->normal,
                           .gap = -it->depth,
                           .slop = CONTACT_SLOP * size,
                           .bounce = 0.5 * (a->bounce + b->bounce),
                           .friction = sqrt(a->friction * b->friction)};
    }
    meeting_add(cruise,
                (PartMeeting){.part = pair->parts[0], .other = pair->parts[1], .ground = -1}, first,
                *(const bool *)is_fresh);
}

static void part_meet_ground(Cruise *cruise, int part, int body, bool is_fresh) {
    const PartMount *mount = &cruise->rigging->mounts[part];
    const Vec3d center = mote_from_body(cruise, mount->rigid, body).at;
    GroundProbe probes[PROBES_MOST];
    const int count = part_probe(cruise, part, body, CONTACT_SKIN * mount->size, probes);
    const size_t first = cruise->points.count;
    for (const GroundProbe *probe = probes; probe < probes + count; probe++) {
        if (probe->ground.gap_m < CONTACT_SKIN * mount->size) {
            LIST_ADD(&cruise->points, MeetingPoint) =
                (MeetingPoint){.meeting = (int)cruise->meetings.count,
                               .rigids = {-1, mount->rigid},
                               .arms = {vec3d_add(center, probe->arm), probe->arm},
                               .normal = probe->ground.normal,
                               .gap = probe->ground.gap_m,
                               .slop = CONTACT_SLOP * mount->size,
                               .bounce = mount->bounce,
                               .friction = mount->friction};
        }
    }
    meeting_add(cruise, (PartMeeting){.part = part, .other = -1, .ground = body}, first, is_fresh);
}

static void rigid_meet_grounds(Cruise *cruise, int index, bool is_fresh) {
    const Rigid *rigid = &cruise->rigging->rigids[index];
    const double skin = CONTACT_SKIN * rigid->reach;
    for (int body = 0; body < cruise->firmament->count; body++) {
        if (rigid_rough_clearance(cruise, index, body, skin) < skin) {
            for (int i = rigid->first_part; i >= 0; i = cruise->rigging->mounts[i].next_part) {
                part_meet_ground(cruise, i, body, is_fresh);
            }
        }
    }
}

static void list_retire(List *list, List *old) {
    const List older = *old;
    *old = *list;
    *list = older;
    list->count = 0;
}

void contacts_survey(Cruise *cruise, bool is_fresh) {
    list_retire(&cruise->meetings, &cruise->old_meetings);
    list_retire(&cruise->points, &cruise->old_points);
    rigids_pair(cruise, 0, 0);
    for (size_t i = 0; i < cruise->pairs.count; i++) {
        const EnvelopePair pair = ((const EnvelopePair *)cruise->pairs.items)[i];
        const double skin = CONTACT_SKIN * mind(cruise->rigging->rigids[pair.first].reach,
                                                cruise->rigging->rigids[pair.second].reach);
        parts_pair(cruise, pair.first, pair.second, &skin, parts_meet, &is_fresh);
    }
    convoys_regroup(cruise);
    for (int i = 0; i < cruise->rigging->rigid_count; i++) {
        if (!mote_is_moored(cruise, i)) {
            rigid_meet_grounds(cruise, i, is_fresh);
        }
    }
    const PartMeeting *old = cruise->old_meetings.items;
    for (size_t i = 0; i < cruise->old_meetings.count; i++) {
        if (old[i].ground >= 0 &&
            mote_is_moored(cruise, cruise->rigging->mounts[old[i].part].rigid)) {
            LIST_ADD(&cruise->meetings, PartMeeting) = old[i];
        }
    }
}

double contacts_blow_time(const Cruise *cruise) {
    const MeetingPoint *points = cruise->points.items;
    double rate = 0;
    for (size_t i = 0; i < cruise->points.count; i++) {
        const PartMeeting *meeting = point_meeting(cruise, &points[i]);
        if (meeting->is_touching && meeting->touched_at == cruise->time) {
            const double closing = -vec3d_dot(point_velocity(cruise, &points[i]), points[i].normal);
            rate = maxd(rate, closing * CONTACT_SLOP / (CONTACT_SKIN * points[i].slop));
        }
    }
    return rate > 0 ? 1 / rate : 0;
}

/* The velocity of the convoy's origin over the ground at that point: now, or its mean in a step. */
static Vec3d origin_velocity(const Cruise *cruise, const MeetingPoint *point, double step) {
    const int body = point_meeting(cruise, point)->ground;
    if (body < 0) {
        return vec3d(0, 0, 0);
    }
    const Convoy *convoy = &cruise->convoys[cruise->motes[point->rigids[1]].convoy];
    const Looming *now = &cruise->loomings[body];
    const Vec3d velocity = vec3d_sub(convoy->velocity, looming_velocity(now, point->arms[0]));
    if (step == 0) {
        return velocity;
    }
    /* From velocities, since the difference of two places has few digits over a short step. */
    const Looming *next = &cruise->upcoming[body];
    const Vec3d arm = basis_out_of(&next->body.axes, basis_into(&now->body.axes, point->arms[0]));
    const Vec3d later =
        vec3d_sub(vec3d_add(convoy->velocity, convoy->gained), looming_velocity(next, arm));
    return vec3d_scale(vec3d_add(velocity, later), 0.5);
}

/* The speed at which it may close. */
static double point_leeway(const Cruise *cruise, const MeetingPoint *point, double step) {
    if (step > 0) {
        const double overlap = clampd(-point->gap - point->slop, 0, RECOVERY * point->slop);
        return maxd(point->gap, 0) / step - overlap / maxd(step, cruise->stride);
    }
    const double parting = vec3d_dot(point_velocity(cruise, point), point->normal);
    return point_meeting(cruise, point)->touched_at == cruise->time
               ? point->bounce * mind(parting, 0)
               : 0;
}

static void row_add(Cruise *cruise, Restraint row) {
    restraint_weigh(&row, cruise->rigging->rigids, cruise->motes);
    LIST_ADD(&cruise->restraints.rows, Restraint) = row;
}

static void point_restrain(Cruise *cruise, int index, double step) {
    const MeetingPoint *point = (const MeetingPoint *)cruise->points.items + index;
    const Vec3d carried = origin_velocity(cruise, point, step);
    const Basis axes = attitude_along(point->normal, vec3d(1, 0, 0));
    const Vec3d ways[3] = {axes.z, axes.x, axes.y};
    const Vec3d last = point->impulses[step > 0];
    const bool pushed = vec3d_dot(last, axes.z) > 0;
    for (int way = 0; way < 3; way++) {
        row_add(cruise, (Restraint){.kind = way ? RESTRAINT_RUBS : RESTRAINT_PUSHES,
                                    .rigids = {point->rigids[0], point->rigids[1]},
                                    .push = ways[way],
                                    .turns = {vec3d_cross(ways[way], point->arms[0]),
                                              vec3d_cross(point->arms[1], ways[way])},
                                    .bias = vec3d_dot(carried, ways[way]) +
                                            (way ? 0 : point_leeway(cruise, point, step)),
                                    .friction = point->friction,
                                    .guess = pushed ? vec3d_dot(last, ways[way]) : 0,
                                    .owner = point->meeting,
                                    .way = index});
    }
}

static void rolling_restrain(Cruise *cruise, int index) {
    const PartMeeting *meeting = (const PartMeeting *)cruise->meetings.items + index;
    const PartMount *mount = &cruise->rigging->mounts[meeting->part];
    for (int way = 0; way < 3 && meeting->ground >= 0 && mount->rolling > 0; way++) {
        const Vec3d axis = vec3d(way == 0, way == 1, way == 2);
        row_add(cruise,
                (Restraint){.kind = RESTRAINT_ROLLS,
                            .rigids = {-1, mount->rigid},
                            .turns = {[1] = axis},
                            .bias = -vec3d_dot(cruise->loomings[meeting->ground].body.spin, axis),
                            .friction = mount->rolling,
                            .owner = index});
    }
}

void contacts_restrain(Cruise *cruise, double step) {
    const MeetingPoint *points = cruise->points.items;
    const int count = mini((int)cruise->points.count, CONTACTS_MOST);
    for (int i = 0; i < count;) {
        const int meeting = points[i].meeting;
        const size_t rows = cruise->restraints.rows.count;
        for (; i < count && points[i].meeting == meeting; i++) {
            const bool touches = point_meeting(cruise, &points[i])->is_touching &&
                                 points[i].gap <= PARTING * points[i].slop;
            if ((step > 0 || touches) && !mote_is_moored(cruise, points[i].rigids[1])) {
                point_restrain(cruise, i, step);
            }
        }
        if (cruise->restraints.rows.count > rows) {
            rolling_restrain(cruise, meeting);
        }
    }
}

void contacts_remember(Cruise *cruise, double step) {
    MeetingPoint *points = cruise->points.items;
    const Restraint *rows = cruise->restraints.rows.items;
    for (size_t i = 0; i < cruise->points.count; i++) {
        points[i].impulses[step > 0] = vec3d(0, 0, 0);
    }
    for (int i = cruise->restraints.holding; i < (int)cruise->restraints.rows.count; i++) {
        if (rows[i].kind != RESTRAINT_ROLLS) {
            Vec3d *impulse = &points[rows[i].way].impulses[step > 0];
            *impulse = vec3d_step(*impulse, rows[i].push, rows[i].impulse);
        }
    }
}
