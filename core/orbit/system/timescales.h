/* How fast and how slowly a system's bodies move, judged from their first states. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/gravity/laws.h"

/* The first two are the times in which an orbit turns by a radian, and are infinite if nothing
 * pulls. */
typedef struct {
    double quickest;    /* at any periapsis */
    double tightest;    /* on average, over the shortest orbit */
    double longest;     /* a whole period, or 0 */
    bool has_one_ruler; /* nearly all of the mass is one body's */
} Timescales;

Timescales timescales_of(const Roster *roster, const Laws *laws);

/* The longest period that any of these would have among the bodies, or 0 if none is bound. */
double timescales_longest_of(const Orbiter *visitors, int count, const Roster *roster,
                             const Laws *laws);
