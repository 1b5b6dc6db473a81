/* Where parts meet each other and the ground. Steps shorten until a closing gap is within the slop.
 * The hit is then an impulse, by Newton's law of bounce and Coulomb's of friction. */
#include "orbit/collide/broad.h"
#include "orbit/ships/voyage.h"

/* In slops: the gap at which a touch is over, and how much of an overlap a step undoes at most. */
static const double PARTING = 2;
static const double RECOVERY = 0.5;

static Vec3d arm_velocity(const Voyage *voyage, int rigid, Vec3d arm) {
    return vec3d_cross(mote_spin(voyage, rigid), arm);
}

static const Meeting *meeting_of(const Voyage *voyage, const MeetingPoint *point) {
    return (const Meeting *)voyage->meetings.items + point->meeting;
}

Vec3d point_velocity(const Voyage *voyage, const MeetingPoint *point) {
    const int ground = meeting_of(voyage, point)->ground;
    const Vec3d second = arm_velocity(voyage, point->rigids[1], point->arms[1]);
    if (ground >= 0) {
        return vec3d_add(vec3d_sub(mote_from_body(voyage, point->rigids[1], ground).velocity,
                                   vec3d_cross(voyage->loomings[ground].body.spin, point->arms[0])),
                         second);
    }
    return vec3d_add(motes_apart(voyage, point->rigids[0], point->rigids[1]).velocity,
                     vec3d_sub(second, arm_velocity(voyage, point->rigids[0], point->arms[0])));
}

static void touch_report(const Voyage *voyage, const Meeting *meeting, const MeetingPoint *point) {
    const Mote *mote = &voyage->motes[point->rigids[1]];
    char room[ROSTER_NAME_SIZE];
    impacts_add(
        voyage->impacts,
        (Impact){
            .time = voyage->time,
            .kind = meeting->ground >= 0 ? IMPACT_LANDING : IMPACT_HIT,
            .one = voyage->armada->parts[meeting->part].name,
            .other = meeting->ground >= 0 ? voyage_body_name(voyage, meeting->ground, room)
                                          : voyage->armada->parts[meeting->other].name,
            .at = vec3d_add(voyage->convoys[mote->convoy].at, vec3d_add(mote->at, point->arms[1])),
            .speed = maxd(-vec3d_dot(point_velocity(voyage, point), point->normal), 0)});
}

/* Adds the meeting whose points are those from `first` on. */
static void meeting_add(Voyage *voyage, Meeting meeting, size_t first, bool is_fresh) {
    if (voyage->points.count == first) {
        return;
    }
    const MeetingPoint *points = voyage->points.items;
    const MeetingPoint *deepest = &points[first];
    for (size_t i = first; i < voyage->points.count; i++) {
        deepest = points[i].gap < deepest->gap ? &points[i] : deepest;
    }
    const Meeting *old =
        meeting_find(&voyage->old_meetings, meeting.part, meeting.other, meeting.ground);
    const bool was_touching = old && old->is_touching;
    meeting.is_ghost =
        old ? old->is_ghost : is_fresh && meeting.other >= 0 && deepest->gap < -deepest->slop;
    meeting.is_touching =
        !meeting.is_ghost && deepest->gap <= deepest->slop * (was_touching ? PARTING : 1);
    meeting.touched_at = was_touching ? old->touched_at : voyage->time;
    LIST_ADD(&voyage->meetings, Meeting) = meeting;
    if (meeting.is_touching && !was_touching && !is_fresh && voyage->impacts) {
        touch_report(voyage, &meeting, deepest);
    }
    voyage->points.count = meeting.is_ghost ? first : voyage->points.count;
}

static void parts_meet(Voyage *voyage, const PartsPair *pair, void *is_fresh) {
    const Mount *a = &voyage->rigging->mounts[pair->parts[0]];
    const Mount *b = &voyage->rigging->mounts[pair->parts[1]];
    const double size = mind(a->size, b->size);
    const Manifold manifold =
        convex_manifold(&pair->placed[0], &pair->placed[1], CONTACT_SKIN * size);
    const size_t first = voyage->points.count;
    for (const Encounter *it = manifold.points; it < manifold.points + manifold.count; it++) {
        /* One point for both, or friction would make angular momentum. */
        const Vec3d middle = vec3d_scale(vec3d_add(it->on_first, it->on_second), 0.5);
        LIST_ADD(&voyage->points, MeetingPoint) =
            (MeetingPoint){.meeting = (int)voyage->meetings.count,
                           .rigids = {a->rigid, b->rigid},
                           .arms = {middle, vec3d_sub(middle, pair->apart)},
                           .normal = it->normal,
                           .gap = -it->depth,
                           .slop = CONTACT_SLOP * size,
                           .bounce = 0.5 * (a->bounce + b->bounce),
                           .friction = sqrt(a->friction * b->friction)};
    }
    meeting_add(voyage, (Meeting){.part = pair->parts[0], .other = pair->parts[1], .ground = -1},
                first, *(const bool *)is_fresh);
}

static void part_meet_ground(Voyage *voyage, int part, int body, bool is_fresh) {
    const Mount *mount = &voyage->rigging->mounts[part];
    const Vec3d center = mote_from_body(voyage, mount->rigid, body).at;
    GroundProbe probes[PROBES_MOST];
    const int count = part_probe(voyage, part, body, CONTACT_SKIN * mount->size, probes);
    const size_t first = voyage->points.count;
    for (const GroundProbe *probe = probes; probe < probes + count; probe++) {
        if (probe->ground.gap_m < CONTACT_SKIN * mount->size) {
            LIST_ADD(&voyage->points, MeetingPoint) =
                (MeetingPoint){.meeting = (int)voyage->meetings.count,
                               .rigids = {-1, mount->rigid},
                               .arms = {vec3d_add(center, probe->arm), probe->arm},
                               .normal = probe->ground.normal,
                               .gap = probe->ground.gap_m,
                               .slop = CONTACT_SLOP * mount->size,
                               .bounce = mount->bounce,
                               .friction = mount->friction};
        }
    }
    meeting_add(voyage, (Meeting){.part = part, .other = -1, .ground = body}, first, is_fresh);
}

static void rigid_meet_grounds(Voyage *voyage, int index, bool is_fresh) {
    const Rigid *rigid = &voyage->rigging->rigids[index];
    const double skin = CONTACT_SKIN * rigid->reach;
    for (int body = 0; body < voyage->firmament->count; body++) {
        if (rigid_rough_clearance(voyage, index, body, skin) < skin) {
            for (int i = rigid->first_part; i >= 0; i = voyage->rigging->mounts[i].next_part) {
                part_meet_ground(voyage, i, body, is_fresh);
            }
        }
    }
}

void contacts_survey(Voyage *voyage, bool is_fresh) {
    const List older = voyage->old_meetings;
    voyage->old_meetings = voyage->meetings;
    voyage->meetings = older;
    voyage->meetings.count = voyage->points.count = 0;
    rigids_pair(voyage, 0, 0);
    for (size_t i = 0; i < voyage->pairs.count; i++) {
        const EnvelopePair pair = ((const EnvelopePair *)voyage->pairs.items)[i];
        const double skin = CONTACT_SKIN * mind(voyage->rigging->rigids[pair.first].reach,
                                                voyage->rigging->rigids[pair.second].reach);
        parts_pair(voyage, pair.first, pair.second, &skin, parts_meet, &is_fresh);
    }
    convoys_regroup(voyage);
    for (int i = 0; i < voyage->rigging->rigid_count; i++) {
        if (!mote_is_moored(voyage, i)) {
            rigid_meet_grounds(voyage, i, is_fresh);
        }
    }
    const Meeting *old = voyage->old_meetings.items;
    for (size_t i = 0; i < voyage->old_meetings.count; i++) {
        if (old[i].ground >= 0 &&
            mote_is_moored(voyage, voyage->rigging->mounts[old[i].part].rigid)) {
            LIST_ADD(&voyage->meetings, Meeting) = old[i];
        }
    }
}

double contacts_blow_time(const Voyage *voyage) {
    const MeetingPoint *points = voyage->points.items;
    double rate = 0;
    for (size_t i = 0; i < voyage->points.count; i++) {
        const Meeting *meeting = meeting_of(voyage, &points[i]);
        if (meeting->is_touching && meeting->touched_at == voyage->time) {
            const double closing = -vec3d_dot(point_velocity(voyage, &points[i]), points[i].normal);
            rate = maxd(rate, closing * CONTACT_SLOP / (CONTACT_SKIN * points[i].slop));
        }
    }
    return rate > 0 ? 1 / rate : 0;
}

/* The velocity of the convoy's origin over the ground at that point: now, or its mean in a step. */
static Vec3d origin_velocity(const Voyage *voyage, const MeetingPoint *point, double step) {
    const int body = meeting_of(voyage, point)->ground;
    if (body < 0) {
        return vec3d(0, 0, 0);
    }
    const Convoy *convoy = &voyage->convoys[voyage->motes[point->rigids[1]].convoy];
    const Looming *now = &voyage->loomings[body];
    const Vec3d velocity = vec3d_sub(convoy->velocity, looming_velocity(now, point->arms[0]));
    if (step == 0) {
        return velocity;
    }
    /* From velocities, since the difference of two places has few digits over a short step. */
    const Looming *next = &voyage->upcoming[body];
    const Vec3d arm = basis_out_of(&next->body.axes, basis_into(&now->body.axes, point->arms[0]));
    const Vec3d later =
        vec3d_sub(vec3d_add(convoy->velocity, convoy->gained), looming_velocity(next, arm));
    return vec3d_scale(vec3d_add(velocity, later), 0.5);
}

/* The speed at which it may close. */
static double point_leeway(const Voyage *voyage, const MeetingPoint *point, double step) {
    if (step > 0) {
        const double overlap = clampd(-point->gap - point->slop, 0, RECOVERY * point->slop);
        return maxd(point->gap, 0) / step - overlap / maxd(step, voyage->stride);
    }
    const double parting = vec3d_dot(point_velocity(voyage, point), point->normal);
    return meeting_of(voyage, point)->touched_at == voyage->time ? point->bounce * mind(parting, 0)
                                                                 : 0;
}

void contacts_restrain(Voyage *voyage, double step) {
    const MeetingPoint *points = voyage->points.items;
    for (size_t i = 0; i < voyage->points.count && i < CONTACTS_MOST; i++) {
        const MeetingPoint *point = &points[i];
        const bool touches =
            meeting_of(voyage, point)->is_touching && point->gap <= PARTING * point->slop;
        if ((step == 0 && !touches) || mote_is_moored(voyage, point->rigids[1])) {
            continue;
        }
        const Vec3d carried = origin_velocity(voyage, point, step);
        const Basis axes = attitude_along(point->normal, vec3d(1, 0, 0));
        const Vec3d ways[3] = {axes.z, axes.x, axes.y};
        for (int way = 0; way < 3; way++) {
            Restraint row = {.kind = way ? RESTRAINT_RUBS : RESTRAINT_PUSHES,
                             .rigids = {point->rigids[0], point->rigids[1]},
                             .push = ways[way],
                             .turns = {vec3d_cross(ways[way], point->arms[0]),
                                       vec3d_cross(point->arms[1], ways[way])},
                             .bias = vec3d_dot(carried, ways[way]) +
                                     (way ? 0 : point_leeway(voyage, point, step)),
                             .friction = point->friction};
            restraint_weigh(&row, voyage->rigging->rigids, voyage->motes);
            LIST_ADD(&voyage->restraints.rows, Restraint) = row;
        }
    }
}
