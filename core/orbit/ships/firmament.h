/* The bodies as ships see them: asked for now and then, and interpolated in between. */
#pragma once
#include "orbit/collide/landfall.h"
#include "orbit/ships/fleet.h"

/* A body at some time. Its centre is at `body.at` + `moved`, which keeps its path smooth however
 * far it is from the origin. */
typedef struct {
    Attractor body;
    Vec3d moved;
} Looming;

typedef struct {
    const Surroundings *surroundings;
    int count;
    double start, end;
    Attractor *first, *last; /* at those times */
    Landfall **landfalls;    /* of each; NULL where it is a ball */
} Firmament;

void firmament_begin(Firmament *firmament, Device *device, const Surroundings *surroundings,
                     double grain);
void firmament_end(Firmament *firmament);

/* On a planning device: borrows the memory that the run would here, to fetch any ground. */
void firmament_plan(const Firmament *firmament);

/* It then spans time 0 alone. */
bool firmament_rewind(Firmament *firmament, Error *error);

/* The time in which the bodies turn a radian about each other, at its end; it may be infinite. */
double firmament_time(const Firmament *firmament);

/* It then spans from its old end to that one. */
bool firmament_extend(Firmament *firmament, double end, Error *error);

/* Fills `count` of them, so long after its start. Without `with_ground`, only the axes that gravity
 * needs are turned. */
void firmament_at(const Firmament *firmament, double elapsed, bool with_ground, Looming *loomings);

/* The place of a roster's body among them, or -1. */
int firmament_find(const Firmament *firmament, int body);

/* From its centre. */
Vec3d looming_offset(const Looming *looming, Vec3d at);

/* Of its ground, at such an offset. */
Vec3d looming_velocity(const Looming *looming, Vec3d offset);

/* Nothing solid lies farther from its centre. It is 0 or less if it has no surface. */
double firmament_reach(const Firmament *firmament, const Looming *loomings, int which);

/* At an offset from its centre, all in the system's axes. */
LandfallGap firmament_gap(const Firmament *firmament, const Looming *loomings, int which,
                          Vec3d offset);

/* Both leave out what never changes: which body it is, and its field. */
void firmament_visit(Folio *folio, Firmament *firmament);
void attractor_visit(Folio *folio, Attractor *attractor);
