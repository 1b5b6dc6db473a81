/* Tells a fleet where a system's bodies are. The fleet runs a little ahead of them, so this has an
 * ephemeris of its own. */
#pragma once
#include "orbit/ships/fleet.h"
#include "orbit/system/ephemeris.h"

typedef struct {
    Surroundings surroundings;
    Ephemeris ephemeris;
    int *slots; /* of each attractor, in that */
    const Embodiment **embodiments;
} Almanac;

/* At time 0. It stays where it is begun. One of zeros may be ended too. */
void almanac_begin(Almanac *almanac, const Charter *charter, const Flesh *fleshes);
void almanac_end(Almanac *almanac);
