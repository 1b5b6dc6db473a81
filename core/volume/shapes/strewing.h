/* Finds places on the surface so far, and bins what is put there. */
#pragma once
#include "volume/sculptor.h"

typedef struct {
    Vec3 at_m, normal;
    Matter matter;
} Touchdown;

/* Where a line of that luck first meets the solid, if it does. The lines come evenly from all
 * sides, so the places are even by area where the surface is open to the sky. On a bubble's body
 * they fall straight down. The normal is that of the ground within `across_m`. */
bool touchdown_find(const Sculptor *sculptor, uint32_t luck, float across_m, Touchdown *touchdown);

/* The region that they are found in. */
Cuboid touchdown_region(const Sculptor *sculptor);

/* The size of the one of that rank, from 0, among `count` whose number above a size falls as its
 * power of -`exponent`. The first is the largest. */
float size_by_rank(int rank, int count, float smallest, float largest, float exponent);

/* Stores them, and returns the place of their Strewing. Those whose `up` is zero found no place.
 * How many words it takes depends on their reaches alone. */
int strewing_store(Sculptor *sculptor, const Strewn *things, int count, float margin_m,
                   float top_m);
