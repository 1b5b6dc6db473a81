/* The state of a fleet between two steps, and the pieces of a step.
 *
 * What is linked, roped or touching forms a convoy. Its origin falls freely, and its members move
 * relative to that under the difference of gravity (Encke's method). So its orbit is followed at a
 * high order, and its parts keep their digits however far out it is. */
#pragma once
#include "orbit/ships/firmament.h"
#include "orbit/ships/restraints.h"

/* As shares of the size of a part: the gap within which it has contacts, and that within which it
 * touches. */
#define CONTACT_SKIN 0.1
#define CONTACT_SLOP 0.002

/* As a share of its length or in radians, the strain below which a spring's ringing is let die. */
#define SPRING_QUIET 1e-3

/* As shares of its length: where a spring begins to bottom out, and below which it hardly goes. */
#define SPRING_BOTTOM 0.1
#define SPRING_SHORTEST 0.01

enum { CONTACTS_MOST = 2048, LINK_WAYS = 6 };

/* It has the number of its first Mote. */
typedef struct {
    Vec3d at, velocity, gravity;
    Vec3d moved, gained; /* by its origin, in the step that is being taken */
    int ground;          /* the body that it touches, or -1 */
    bool is_moored;      /* it has come to rest there, and only turns with it */
    double restless_at;  /* when it last moved on it */
    double patience;     /* how long it must then be still */
    Orbiter center;      /* room to work in */
} Convoy;

typedef struct {
    bool is_broken;
    double twist; /* with its whole turns */
    double slip;  /* of that, while it was folded */
    bool is_folded;
    double load;
    double rates[LINK_WAYS];
    double ringing, quickest; /* the rate of its springs now, and the most that it could be */
} LinkStrain;

typedef struct {
    Vec3d pull; /* of the link to the next knot */
    bool is_parted;
    bool is_lying; /* on this body: */
    int ground;
    Vec3d bed;      /* in that one's axes */
    double leisure; /* the time in which its link takes up a stretch */
} KnotStrain;

/* A part within the skin of a later one, or of a body. */
typedef struct {
    int part, other, ground; /* one of the last two is -1 */
    bool is_ghost;           /* they began in each other, and pass through until they are clear */
    bool is_touching;
    double touched_at;
} PartMeeting;

typedef struct {
    int meeting;
    int rigids[2]; /* the first is -1 for the ground */
    Vec3d arms[2]; /* from their centres */
    Vec3d normal;  /* from the first to the second */
    double gap, slop, bounce, friction;
    Vec3d impulses[2]; /* that it last gave: at the end of a step, and at the start */
} MeetingPoint;

typedef struct {
    const Armada *armada;
    const Rigging *rigging;
    const Firmament *firmament;
    Impacts *impacts; /* NULL if it is to be forgotten */
    int mote_count;   /* the Rigids, and then the knots */

    double time;
    double last_step;
    double stride;     /* the next step, unless an event cuts it short */
    bool is_regrouped; /* since the origins were last moved to the centres */
    Mote *motes;
    Convoy *convoys;
    Looming *loomings;
    LinkStrain *links;
    KnotStrain *knots;
    double *link_lengths; /* of each tether */
    Vec3d *anchors;       /* of each that is tied to a body, in that one's axes */
    List meetings, points;

    /* Room to work in. */
    Emplacement *trials; /* where the Motes will be at the step's end, */
    Looming *upcoming;   /* and the bodies */
    Restraints restraints;
    List old_meetings, old_points, envelopes, pairs, chain;
} Cruise;

/* cruise.c. A new one has only its room, and needs cruise_launch or cruise_copy. */
Cruise cruise_new(const Armada *armada, const Firmament *firmament, Impacts *impacts);
void cruise_free(Cruise *cruise);
void cruise_copy(Cruise *to, const Cruise *from);
void cruise_step(Cruise *cruise, double end);
/* Ends a step: sudden burns, new contacts, bounces and breaks. */
void cruise_arrive(Cruise *cruise);
/* Moves each Mote on by its own motion, into `trials`; and takes those over. */
void cruise_try(Cruise *cruise, double step);
void cruise_commit(Cruise *cruise);
/* The first Mote whose state is not finite, or -1. */
int cruise_lost(const Cruise *cruise);
/* A ship's Rigids run from this one up to the next ship's. There need be no next ship. */
int ship_first_rigid(const Cruise *cruise, int ship);
Vec3d mote_spin(const Cruise *cruise, int rigid);
Emplacement mote_emplacement(const Mote *mote);
/* From one Mote to another; and from a body's centre, and beyond its velocity. */
Orbiter motes_apart(const Cruise *cruise, int from, int to);
Orbiter mote_from_body(const Cruise *cruise, int mote, int body);
/* The most that any point of a Rigid moves against a body's turning ground. */
double rigid_ground_speed(const Cruise *cruise, int rigid, int body);
const char *cruise_body_name(const Cruise *cruise, int body, char room[ROSTER_NAME_SIZE]);

/* cruise_visit.c. It loads into one that is launched. */
void cruise_visit(Folio *folio, Cruise *cruise);

/* launch.c */
bool cruise_launch(Cruise *cruise, Error *error);

/* convoy.c */
void convoys_regroup(Cruise *cruise);
/* Finds how far their origins fall in the step, and the bodies at its end. */
void convoys_fall(Cruise *cruise, double step);
/* Moves the origins on, and then to their centres of mass. */
void convoys_recenter(Cruise *cruise);
void convoys_feel_gravity(Cruise *cruise);

/* mooring.c */
void convoys_moor(Cruise *cruise);
void convoys_carry(Cruise *cruise);
/* Wakes those whose body has merged into another. */
void convoys_cast_off(Cruise *cruise);
void convoy_wake(Cruise *cruise, int convoy);
bool mote_is_moored(const Cruise *cruise, int mote);

/* burns.c. Those that are lit at a time act for as long as `kick`. */
void burns_kick(Cruise *cruise, double time, double kick);
/* Those that come now and take no time; false if there is none. */
bool burns_jolt(Cruise *cruise);
/* Wakes the ships that burn now. */
void burns_wake(Cruise *cruise);
bool burn_is_lit(const Burn *burn, double time);
/* Adds the force of each lit burn to its part. */
void burns_show(const Cruise *cruise, PartState *parts);
/* Roughly, the most that a burn accelerates any point. */
double burn_shove(const Cruise *cruise, const Burn *burn);

/* links.c. Rows for half of `step`; rigid ones undo their strain at the rate `recovery`. */
void links_restrain(Cruise *cruise, double step, double recovery);
/* Sets their misses from the trials, and says whether all are small. */
bool links_judge(Cruise *cruise, double step);
/* Finds their loads from impulses that took so long, and breaks the most overloaded, if one is. */
bool links_break(Cruise *cruise, double time);
/* Finds how quickly their springs ring. */
void links_listen(Cruise *cruise);
/* It is whole, and not moored. */
bool link_is_working(const Cruise *cruise, int index);
bool rigids_are_linked(const Cruise *cruise, int one, int other);

/* contacts.c. It regroups the convoys too. With `is_fresh`, what already touches has not hit. */
void contacts_survey(Cruise *cruise, bool is_fresh);
/* Rows that keep them from overlapping at the end of a step, or with 0 from closing now. */
void contacts_restrain(Cruise *cruise, double step);
/* Keeps the impulses of those rows, as guesses for the next. */
void contacts_remember(Cruise *cruise, double step);
/* How long the quickest of the hits that come now would take to crush a skin; or 0. */
double contacts_blow_time(const Cruise *cruise);
const PartMeeting *point_meeting(const Cruise *cruise, const MeetingPoint *point);
Vec3d point_velocity(const Cruise *cruise, const MeetingPoint *point);

/* proximity.c */
enum { PROBES_MOST = 32 };

typedef struct {
    Vec3d arm; /* from the Rigid's centre */
    LandfallGap ground;
} GroundProbe;

/* The points of a part that could meet a body's ground; none if all are over `margin` away. */
int part_probe(const Cruise *cruise, int part, int body, double margin,
               GroundProbe probes[PROBES_MOST]);
/* No more than the gap from a Rigid to a body. It is nearly that of its ball, if under `margin`. */
double rigid_rough_clearance(const Cruise *cruise, int rigid, int body, double margin);
/* The least gap from a Rigid's parts to a body, or `most` if that is less. */
double rigid_clearance(const Cruise *cruise, int rigid, int body, double most);
/* With its Rigid's centre at `at`. */
PlacedConvex part_placed(const Cruise *cruise, int part, Vec3d at);
/* Fills `pairs` with the Rigids that could come within their skins in that time. */
void rigids_pair(Cruise *cruise, double time, double acceleration);

typedef struct {
    int parts[2];
    PlacedConvex placed[2]; /* from the centre of the first one's Rigid, */
    Vec3d apart;            /* as is that of the second's */
} PartsPair;

typedef void PartsVisit(Cruise *cruise, const PartsPair *pair, void *context);

/* Visits the parts of two Rigids that may be within a margin, which a visit may narrow. */
void parts_pair(Cruise *cruise, int first, int second, const double *margin, PartsVisit *visit,
                void *context);
const PartMeeting *meeting_find(const List *meetings, int part, int other, int ground);

/* tethers.c. Puts the tied knots where they belong. */
void tethers_tie(Cruise *cruise);
/* Damping and the breeze; and the pulls as they last were. */
void tethers_stir(Cruise *cruise, double kick);
void tethers_pull(Cruise *cruise, double kick);
/* Corrects those pulls for the trials. */
void tethers_relax(Cruise *cruise, double step);
/* Lifts knots out of the ground. */
void tethers_land(Cruise *cruise);

/* approach.c. Each time may be infinite. A shove is an acceleration that anything might have. */
double time_to_cover(double room, double speed, double acceleration);
/* The longest step, up to `time`, in which nothing gets through the skin of a part. */
double nearness_time(Cruise *cruise, double shove, double time);
/* And that in which nothing that is within a skin, and does not touch yet, comes to overlap. */
double touch_time(const Cruise *cruise, double shove);

/* pace.c. The longest steps that each of these allows; any may be infinite. */
typedef struct {
    double orbit;  /* gravity alone */
    double coast;  /* that, spin and the preset's tick */
    double stride; /* those and springs, burns, ropes and whatever is near */
    double step;   /* those and what is about to touch */
    double event;  /* the time at which a burn next begins or ends */
    int hasty;     /* the Mote with the quickest orbit */
} CruisePace;

CruisePace cruise_pace(Cruise *cruise, double tick);
