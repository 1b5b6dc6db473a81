/* Which part of the program moves which of a system's bodies, and by what steps. It follows from
 * the preset alone, so it is the same on every device. man/systems.md gives the rules. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/gravity/laws.h"

typedef struct {
    Laws laws;      /* nothing is left open but an adaptive step, which is the longest or NaN */
    bool is_throng; /* all bodies are on the device */
    /* Otherwise these are on the host, in rising order, and the rest are a massless swarm. */
    int *hosted;
    int hosted_count, source_count, swarm_count;
    double turn;       /* an adaptive step's share of the haste */
    double usual_step; /* roughly, for estimates of work */
} Regime;

/* A duration of NaN becomes the longest period. Free it even if this fails; the caller says where.
 */
bool regime_choose(Regime *regime, const Roster *roster, Laws laws, bool has_ships, Error *error);
void regime_free(Regime *regime);

/* Refuses a time that would take too many steps. */
bool regime_reaches(const Regime *regime, double time, Error *error);
/* The place among the hosted bodies of the first from that body on, or their count. */
int regime_slot_from(const Regime *regime, int body);
