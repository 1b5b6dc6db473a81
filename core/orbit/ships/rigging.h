/* How an armada's ships are put together, started and driven: what its readers tell the fleet. */
#pragma once
#include "base/list.h"
#include "orbit/ships/armada.h"
#include "orbit/ships/emplacement.h"

/* Parts that can neither move against each other nor break apart. Its own axes are its principal
 * ones, about its centre of mass. */
typedef struct {
    int ship, first_part;
    double mass;
    Vec3d moments;
    Basis inner;        /* the sum of its parts' inertia tensors, each about its own centre */
    Emplacement built;  /* in the ship's axes, about the ship's centre of mass */
    Vec3d spin;         /* at time 0 and beyond the ship's, in the ship's axes */
    double reach, size; /* the second is its parts' least */
} Rigid;

static inline double rigid_least_moment(const Rigid *rigid) {
    return mind(rigid->moments.x, mind(rigid->moments.y, rigid->moments.z));
}

/* A part's place in its Rigid. */
typedef struct {
    int rigid, next_part; /* of the same Rigid, or -1 */
    Emplacement emplacement;
    Vec3d center; /* of its mass */
    double reach;
    double size; /* against which gaps are judged */
    double bounce, friction;
    double rolling; /* the greatest torque of the ground, for a unit of its push */
} PartMount;

typedef struct {
    double stiffness, damping; /* the first is infinite where it is rigid */
} Springiness;

typedef struct {
    int parts[2];
    Emplacement ends[2]; /* each in its Rigid's axes, with z from the first to the second */
    double length, twist;
    Springiness stretch, bend, turn;
    double breaking_load;
} ShipLink;

typedef struct {
    /* Its centre of mass is at `at` + `offset`, which keeps the digits of a small offset. */
    Vec3d at, offset, velocity, spin;
    Basis axes;
    /* Or it starts over the surface of this body, with `velocity` and `spin` beyond the ground's.
     */
    int ground;
    Vec3d up;
    double height;
    int around; /* the body of its orbital frame, or -1 */
} Departure;

typedef enum { BURN_FORCE, BURN_DELTA_V, BURN_TORQUE, BURN_SPIN } BurnKind;
typedef enum { AIM_SHIP, AIM_SYSTEM, AIM_ORBIT, AIM_TRACK } AimFrame;

typedef struct {
    int ship, part; /* -1 for all of it */
    double start, end;
    BurnKind kind;
    Vec3d amount; /* in its frame. That of the track is radial, along the velocity, and normal */
    AimFrame frame;
    int about; /* a body, or -1 for the one whose tide is strongest */
} Burn;

/* On a part, on a body, or on neither. */
typedef struct {
    int part, body; /* or -1 */
    Vec3d at;       /* in its Rigid's axes; or the direction in the body's; or where it points */
} TetherEnd;

typedef struct {
    TetherEnd ends[2];
    double length; /* NaN for the distance at time 0 */
    double mass, stiffness, damping, breaking_load;
    int passes;
    double breeze, gust_time;
    uint32_t seed;
} Cordage;

struct Rigging {
    PartMount *mounts;   /* of each part */
    Departure *launches; /* of each ship */
    Cordage *cordages;   /* of each tether */
    Rigid *rigids;       /* ship by ship, each from that of its first part on */
    ShipLink *links;     /* between two Rigids */
    Burn *burns;
    int rigid_count, link_count, burn_count;
    List blocks; /* names and hulls, to be freed */
    List models;
};
