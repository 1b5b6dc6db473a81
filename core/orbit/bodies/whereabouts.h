/* The steps by which a body is placed, for the entries that place many. */
#pragma once
#include "orbit/bodies/conic.h"
#include "orbit/bodies/roster.h"

/* What a body starts about: an earlier one, or the centre of mass of all of them. */
typedef struct {
    Orbiter state;
    int body;      /* for a centre of mass, the heaviest */
    Basis equator; /* that body's */
} Primary;

/* With no name, it is the heaviest body so far. The caller says where an error lies. */
bool primary_find(const Roster *roster, const char *name, Primary *primary, Error *error);

/* Moves a state from about the primary into the system's frame. */
void primary_carry(const Primary *primary, Orbiter *state);

/* G times both masses, which must be above 0. */
bool primary_pull(const Primary *primary, double G, double mass, double *gm, Error *error);

typedef enum { PLANE_SYSTEM, PLANE_EQUATOR } OrbitPlane;

extern const char *const ORBIT_PLANES[];

/* One of the first three is a number, and at most one of the anomalies; the others are NaN. */
typedef struct {
    double a, periapsis, period;
    double e, inclination_deg, node_deg, periapsis_deg;
    double mean_anomaly_deg, true_anomaly_deg;
    OrbitPlane plane;
} OrbitKeys;

extern const Param ORBIT_PARAMS[];

/* Sets the place and the velocity of a body that has its mass, in the system's frame. The caller
 * says where an error lies. */
bool orbit_keys_settle(const OrbitKeys *keys, const Primary *primary, double G, Orbiter *state,
                       Error *error);

/* Fails if its place or velocity is no number within SYSTEM_LARGEST. */
bool orbiter_check(const Orbiter *state, Error *error);
