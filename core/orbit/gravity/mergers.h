/* Which of a throng's bodies will touch within the coming step, and their merging.
 *
 * Each follows the parabola that its speed and its pull give. It goes into the first that it
 * touches of those that are heavier, or as heavy and earlier in the roster. Massless bodies take in
 * none. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/collide/impacts.h"
#include "orbit/gravity/gravitation.h"
#include "orbit/gravity/mergers_kernel.h"

typedef struct {
    const Gravitation *gravitation;
    Prospect prospect;
    const Fate *fates; /* on the device, one for each body */
    const int *ranks;  /* on the device: how many bodies before each will merge */
    int count;         /* of those that will merge into another */
} Mergers;

/* Allocates them. The bodies and their pulls are on the device. */
Mergers mergers_find(const Gravitation *gravitation, Orbiter *bodies, const Pull *pulls);

/* For a step that begins at that time. Call it before they are applied. */
void mergers_report(const Mergers *mergers, const Roster *roster, double time, Impacts *impacts);

/* Merges now those that will touch within that share of the step. The survivor takes their centre
 * of mass, their momentum and the volume of those with mass. The others stay where they are, at
 * rest and gone. */
void mergers_apply(const Mergers *mergers, double share);
