/* A system's bodies at time 0, from the preset's `bodies`: one by one, from tables, and from
 * generators. */
#pragma once
#include "orbit/bodies/guise.h"
#include "orbit/bodies/orbiter.h"

enum { ROSTER_LONGEST_NAME = 300, ROSTER_NAME_SIZE = 320 };

/* One entry of the list, and the run of bodies that it gave. Each row of a short table is one. */
typedef struct {
    const char *name;
    int first, count;
    bool is_single; /* one body, which the preset states itself */
    float color[3];
    bool label, trail;  /* whether pictures give its bodies these */
    bool star;          /* it lights the others */
    Vec3d spin_axis;    /* of unit length */
    double spin_rate;   /* radians in a unit of time; 0 if it does not turn */
    double spin_phase;  /* radians, at time 0 */
    Guise *guise;       /* the planet or volume that a single body is, or NULL */
    const char **names; /* of a table's rows, each of which may be NULL; or NULL */
} Cohort;

typedef struct {
    Orbiter *bodies; /* in the preset's order */
    int count;
    Cohort *cohorts;
    int cohort_count;
    int heaviest; /* the first, if several are */
} Roster;

/* `list` may be NULL, for no bodies. Free the roster even if this fails. */
bool roster_read(Roster *roster, Preset *preset, cJSON *list, double G, Error *error);
void roster_free(Roster *roster);

const Cohort *roster_cohort(const Roster *roster, int body);

/* Its own name, or one made in `room`. No two bodies have the same. */
const char *roster_name(const Roster *roster, int body, char room[ROSTER_NAME_SIZE]);

/* The body of that name. Failing, it suggests one and returns -1; the caller says where. */
int roster_find(const Roster *roster, const char *name, Error *error);

/* The centre of mass of all its bodies, with their mass; or zeros if they have none. */
Orbiter roster_barycenter(const Roster *roster);

/* The one of its bodies that has no name of its own and is known by that one; or -1. */
int cohort_numbered(const Cohort *cohort, const char *name);

void cohort_free(Cohort *cohort);

/* Its own axes at that time, with z along its spin. */
Basis cohort_axes(const Cohort *cohort, double time);

/* The keys by which a body or a ship starts: a state vector or orbital elements, each either in the
 * system's frame or about an earlier body. */
typedef struct {
    Vec3d position, velocity;
    const char *around;
    cJSON *orbit;
} Whereabouts;

extern const Param WHEREABOUTS_PARAMS[];

typedef struct {
    const Json *json;
    cJSON *node; /* whose keys they are */
    const char *path;
    const Roster *roster;
    double G, mass; /* its own mass */
} WhereaboutsQuery;

/* Gives the state's place and velocity in the system's frame, and the body that it is about or -1.
 */
bool whereabouts_settle(const Whereabouts *keys, const WhereaboutsQuery *query, Orbiter *state,
                        int *around, Error *error);
