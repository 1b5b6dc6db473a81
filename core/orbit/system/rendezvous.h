/* What becomes of two of the host's bodies that meet, whichever integrator moves them. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/collide/impacts.h"

/* For a body's name and a time. */
#define NOT_FINITE_ADVICE "\"%s\" has no finite state at time %g; check its units, or set softening"

/* A step that is less than this share of the time so far has too few digits. */
#define SHORTEST_STEP_SHARE 0x1p-50

typedef struct {
    const Roster *roster;
    int one, other; /* in it */
    double time;
} Rendezvous;

/* For points that no step can follow. Returns false. */
bool rendezvous_refuse(const Rendezvous *rendezvous, Error *error);

/* The other takes the one in, which is then gone. `impacts` may be NULL. */
void rendezvous_merge(const Rendezvous *rendezvous, Orbiter *one, Orbiter *other, Impacts *impacts);
