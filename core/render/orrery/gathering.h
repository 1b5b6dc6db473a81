/* The part of a system that matters to a picture of it: all but what lies far from the rest. */
#pragma once
#include "render/orrery/actor.h"

enum { GATHERING_MOST = 768 };

typedef struct {
    Actor actor;
    Orbiter first; /* its state at time 0 */
    int swarm;     /* the cohort for whose many bodies it is a sample, or -1 */
} Attendee;

typedef struct {
    Attendee members[GATHERING_MOST];
    int count;
    /* Where swarms have most of the mass, the centre drifts on from this state at time 0. */
    bool drifts;
    Orbiter center;
} Gathering;

/* The system is at time 0. */
void gathering_choose(Gathering *gathering, System *system);

/* Its place among the members, or -1. */
int gathering_find(const Gathering *gathering, Actor actor);
bool gathering_has(const Gathering *gathering, Actor actor);

/* Its centre of mass now; or if it has no mass, its middle. */
Orbiter gathering_center(const Gathering *gathering, System *system);

/* A running mean, which no mass or distance can overflow. The centre's mass sums the weights. */
void center_add(Orbiter *center, const Orbiter *body, double weight);

/* The largest of these lengths, but for a few that are many times all the others. */
double outliers_bound(const double *lengths, int count);
