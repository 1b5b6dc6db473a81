/* The planets and volumes of a system's bodies, made on its device. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/collide/landfall.h"

/* What a body has beyond its mass and radius. Both are NULL for a ball, and the second for a
 * planet. */
typedef struct {
    Embodiment *embodiment;
    Landfall *landfall;
} Flesh;

/* Allocates one for each cohort. Without `with_planets`, those are left as balls. */
Flesh *fleshes_new(Device *device, const Roster *roster, bool with_planets);
void fleshes_free(Flesh *fleshes, const Roster *roster);
