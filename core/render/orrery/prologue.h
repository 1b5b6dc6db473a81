/* How a few bodies came to be where they are at time 0. Gravity runs the same both ways, so they
 * are moved on with their velocities reversed. Ships coast, and volumes pull as points. */
#pragma once
#include "orbit/system/ephemeris.h"
#include "render/orrery/gathering.h"

/* It points into itself, so it stays where it is begun. */
typedef struct {
    Actor *actors; /* one for each body of the charter */
    Charter charter;
    Cohort cohort;
    Flesh flesh;
    Ephemeris ephemeris;
    double age; /* how long before time 0 it stands */
} Prologue;

/* Takes the bodies with mass and those actors, of a system at time 0, to go back by up to
 * `longest`. False if there is no mass, or too many have it. End it either way. */
bool prologue_begin(Prologue *prologue, System *system, const Actor *actors, int count,
                    double longest);
void prologue_end(Prologue *prologue);

/* Ages must rise. False where the paths cannot be followed, or would take too long to. */
bool prologue_seek(Prologue *prologue, double age);

/* Of one that it took. It is gone if it has touched a heavier one since. */
Orbiter prologue_state(Prologue *prologue, Actor actor);

/* Of the gathering's bodies with mass. */
Orbiter prologue_center(Prologue *prologue, const Gathering *gathering);
