/* The massless bodies that the device moves, in the field of an ephemeris. */
#pragma once
#include "orbit/system/ephemeris.h"
#include "orbit/system/swarm_kernel.h"

typedef struct {
    Device *device;
    Ephemeris *ephemeris;
    /* On the device, a place for every body of the roster: at the last lap's end, and at the time
     * sought. The hosted ones count as gone. */
    Orbiter *bodies, *shown;
    int room;
    swarm_advance_args launch;
    swarm_advance_args sent; /* the last launch, while bodies may have halted in it; or no laps */
    Lap *laps;               /* these two wait on the host for the next launch */
    Puller *pullers;
    int puller_room, puller_count;
    double time;    /* of the last lap's end */
    double longest; /* lap */
    int *volume_of; /* by slot, or -1 */
} Swarm;

/* Allocates it. The ephemeris is at time 0, and only the swarm moves it on. */
Swarm swarm_new(Device *device, Ephemeris *ephemeris);
void swarm_free(Swarm *swarm);

/* Puts it back at time 0, where its ephemeris is again. */
void swarm_restart(Swarm *swarm);

/* Only forwards. Brings its ephemeris to that time, and may leave its own last laps waiting. */
bool swarm_approach(Swarm *swarm, double time, Error *error);

/* Runs those, and fills `shown` for the time last approached. */
void swarm_show(Swarm *swarm, double time);

/* Fails with the name of a body that could not be followed. */
bool swarm_check(const Swarm *swarm, double time, Error *error);

/* What it takes of one core, for a unit of time. */
double swarm_work_ns(const Swarm *swarm);

/* Adds those up to the last lap's end. */
void swarm_impacts(const Swarm *swarm, Impacts *impacts);

/* At the last lap's end. It loads into one at time 0. */
void swarm_visit(Folio *folio, Swarm *swarm);
