/* What a checkpoint holds of a cruise: all that cruise_copy copies. */
#include "orbit/ships/cruise.h"

enum { MOST_MEETINGS = 1 << 20 };

static void motes_visit(Folio *folio, Cruise *cruise) {
    for (int i = 0; i < cruise->mote_count; i++) {
        Mote *mote = &cruise->motes[i];
        FOLIO_DOUBLES(folio, "mote.at", mote->at);
        FOLIO_DOUBLES(folio, "mote.velocity", mote->velocity);
        FOLIO_DOUBLES(folio, "mote.axes", mote->axes);
        FOLIO_DOUBLES(folio, "mote.momentum", mote->momentum);
        FOLIO_DOUBLES(folio, "mote.mass", mote->mass);
        FOLIO_DOUBLES(folio, "mote.tide", mote->tide);
        FOLIO_DOUBLES(folio, "mote.torque", mote->torque);
        FOLIO_DOUBLES(folio, "mote.berth", mote->berth);
        folio_int(folio, "mote.convoy", &mote->convoy, 0, i);
        folio_require(folio, cruise->motes[mote->convoy].convoy == mote->convoy);
    }
}

static void convoys_visit(Folio *folio, Cruise *cruise) {
    for (Convoy *convoy = cruise->convoys; convoy < cruise->convoys + cruise->mote_count;
         convoy++) {
        FOLIO_DOUBLES(folio, "convoy.at", convoy->at);
        FOLIO_DOUBLES(folio, "convoy.velocity", convoy->velocity);
        FOLIO_DOUBLES(folio, "convoy.gravity", convoy->gravity);
        FOLIO_DOUBLES(folio, "convoy.moved", convoy->moved);
        FOLIO_DOUBLES(folio, "convoy.gained", convoy->gained);
        FOLIO_DOUBLES(folio, "convoy.restless_at", convoy->restless_at);
        FOLIO_DOUBLES(folio, "convoy.patience", convoy->patience);
        folio_flag(folio, "convoy.is_moored", &convoy->is_moored);
        folio_int(folio, "convoy.ground", &convoy->ground, convoy->is_moored ? 0 : -1,
                  cruise->firmament->count - 1);
    }
}

static void links_visit(Folio *folio, Cruise *cruise) {
    for (LinkStrain *link = cruise->links; link < cruise->links + cruise->rigging->link_count;
         link++) {
        folio_flag(folio, "link.is_broken", &link->is_broken);
        folio_flag(folio, "link.is_folded", &link->is_folded);
        FOLIO_DOUBLES(folio, "link.twist", link->twist);
        FOLIO_DOUBLES(folio, "link.slip", link->slip);
        FOLIO_DOUBLES(folio, "link.load", link->load);
        FOLIO_DOUBLES(folio, "link.rates", link->rates);
        FOLIO_DOUBLES(folio, "link.ringing", link->ringing);
        FOLIO_DOUBLES(folio, "link.quickest", link->quickest);
    }
}

static void tethers_visit(Folio *folio, Cruise *cruise) {
    FOLIO_ARRAY(folio, "tether.link_length", cruise->link_lengths, cruise->armada->tether_count);
    FOLIO_ARRAY(folio, "tether.anchor", cruise->anchors, cruise->armada->tether_count);
    for (KnotStrain *knot = cruise->knots; knot < cruise->knots + cruise->armada->knot_count;
         knot++) {
        FOLIO_DOUBLES(folio, "knot.pull", knot->pull);
        FOLIO_DOUBLES(folio, "knot.leisure", knot->leisure);
        folio_flag(folio, "knot.is_parted", &knot->is_parted);
        folio_flag(folio, "knot.is_lying", &knot->is_lying);
        if (knot->is_lying) {
            folio_int(folio, "knot.ground", &knot->ground, 0, cruise->firmament->count - 1);
            FOLIO_DOUBLES(folio, "knot.bed", knot->bed);
        }
    }
}

static void meetings_visit(Folio *folio, Cruise *cruise) {
    const int last_part = cruise->armada->part_count - 1;
    folio_list(folio, "meeting.count", &cruise->meetings, sizeof(PartMeeting), MOST_MEETINGS);
    for (size_t i = 0; i < cruise->meetings.count; i++) {
        PartMeeting *meeting = (PartMeeting *)cruise->meetings.items + i;
        folio_int(folio, "meeting.part", &meeting->part, 0, last_part);
        folio_int(folio, "meeting.other", &meeting->other, -1, last_part);
        folio_int(folio, "meeting.ground", &meeting->ground, -1, cruise->firmament->count - 1);
        folio_require(folio, (meeting->other < 0) != (meeting->ground < 0));
        folio_flag(folio, "meeting.is_ghost", &meeting->is_ghost);
        folio_flag(folio, "meeting.is_touching", &meeting->is_touching);
        FOLIO_DOUBLES(folio, "meeting.touched_at", meeting->touched_at);
    }
}

/* A point's Rigids follow from its meeting. */
static void points_visit(Folio *folio, Cruise *cruise) {
    const PartMount *mounts = cruise->rigging->mounts;
    folio_list(folio, "point.count", &cruise->points, sizeof(MeetingPoint), CONTACTS_MOST);
    for (size_t i = 0; i < cruise->points.count; i++) {
        MeetingPoint *point = (MeetingPoint *)cruise->points.items + i;
        folio_int(folio, "point.meeting", &point->meeting, 0, (int)cruise->meetings.count - 1);
        FOLIO_DOUBLES(folio, "point.arms", point->arms);
        FOLIO_DOUBLES(folio, "point.normal", point->normal);
        FOLIO_DOUBLES(folio, "point.gap", point->gap);
        FOLIO_DOUBLES(folio, "point.slop", point->slop);
        FOLIO_DOUBLES(folio, "point.bounce", point->bounce);
        FOLIO_DOUBLES(folio, "point.friction", point->friction);
        FOLIO_DOUBLES(folio, "point.impulses", point->impulses);
        if (folio_loads(folio)) {
            const PartMeeting *meeting = (PartMeeting *)cruise->meetings.items + point->meeting;
            point->rigids[0] = meeting->other < 0 ? -1 : mounts[meeting->part].rigid;
            point->rigids[1] = mounts[meeting->other < 0 ? meeting->part : meeting->other].rigid;
        }
    }
}

void cruise_visit(Folio *folio, Cruise *cruise) {
    folio_prefix(folio, "fleet.");
    FOLIO_DOUBLES(folio, "time", cruise->time);
    FOLIO_DOUBLES(folio, "last_step", cruise->last_step);
    FOLIO_DOUBLES(folio, "stride", cruise->stride);
    folio_require(folio, cruise->time >= 0 && cruise->time <= folio_time(folio));
    motes_visit(folio, cruise);
    convoys_visit(folio, cruise);
    links_visit(folio, cruise);
    tethers_visit(folio, cruise);
    meetings_visit(folio, cruise);
    points_visit(folio, cruise);
    folio_prefix(folio, "fleet.looming.");
    for (int i = 0; i < cruise->firmament->count; i++) {
        attractor_visit(folio, &cruise->loomings[i].body);
        FOLIO_DOUBLES(folio, "moved", cruise->loomings[i].moved);
    }
}
