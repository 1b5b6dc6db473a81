/* A system in motion. Its state at a time depends on that time alone, never on which other times
 * were sought. While planning, all stays as it is at time 0. */
#pragma once
#include "io/logbook.h"
#include "orbit/ships/fleet.h"
#include "orbit/system/charter.h"

typedef struct System System;

/* The step of the device's timings that moves it. */
#define SYSTEM_STEP "motion"

/* Allocates it, at time 0. */
System *system_begin(Device *device, const Charter *charter);
/* The same for a system that is not to be drawn, whose planets need not be made. */
System *system_begin_unseen(Device *device, const Charter *charter);
void system_end(System *system);

/* From now on its seeks keep checkpoints in that store, which may be NULL, and go on from them. */
void system_keep(System *system, CheckpointStore *store);

/* For those who take notes as it moves. */
Logbook *system_logbook(System *system);

/* Going back costs a replay, from the start or a checkpoint. It leaves nothing allocated. Fails
 * with the name of what has no finite state. */
bool system_seek(System *system, double time, Error *error);

/* The same, but a massless swarm is left behind until one of its bodies is read, and its faults and
 * impacts until the next seek. */
bool system_skim(System *system, double time, Error *error);

const Charter *system_charter(const System *system);
double system_time(const System *system);

/* So many bodies from `first` on, to the host. */
void system_read(System *system, int first, int count, Orbiter *bodies);

/* All of them, on the device, until the next seek. */
const Orbiter *system_bodies(System *system);

/* All NULL if it has no ships. */
FleetState system_fleet(const System *system);

/* The step of its ships, or 0. */
double system_tick(const System *system);

/* NULL unless that cohort has a guise. */
Embodiment *system_embodiment(System *system, int cohort);

/* Of the bodies with mass, plus what merges and the turning of volumes have taken out so far. */
Totals system_totals(System *system);

/* The latest time so far whose state is not interpolated within a step of all bodies, and the
 * totals then. */
double system_step_time(const System *system);
Totals system_step_totals(System *system);

/* Those so far, for the caller to free. */
Impacts system_impacts_new(const System *system);
