/* The bodies that the host moves, hop by hop. Every ephemeris of a charter takes the same hops. */
#pragma once
#include "orbit/gravity/hop.h"
#include "orbit/system/charter.h"
#include "orbit/system/flesh.h"
#include "orbit/system/rendezvous.h"

typedef struct {
    const Charter *charter;
    const Flesh *fleshes; /* by cohort */
    Impacts *impacts;     /* or NULL */
    /* A body's slot is its place among the regime's hosted ones. */
    Forces forces;
    double *radii;
    const Cohort **cohorts;
    Hop hop;
    double hops, ticks; /* so far; and the whole fixed steps among them */
    bool has_sizes;
    int touching[2]; /* the slots that merge at this hop's end, or -1 */
    Totals taken;    /* by merges */
} Ephemeris;

/* At time 0. */
Ephemeris ephemeris_new(const Charter *charter, const Flesh *fleshes, Impacts *impacts);
void ephemeris_free(Ephemeris *ephemeris);
void ephemeris_restart(Ephemeris *ephemeris);

/* Takes one hop, or as many as reach that time. */
bool ephemeris_hop(Ephemeris *ephemeris, Error *error);
bool ephemeris_reach(Ephemeris *ephemeris, double time, Error *error);

/* These are for a time within its last hop. */
Orbiter ephemeris_body(Ephemeris *ephemeris, int slot, double time);
Attractor ephemeris_attractor(Ephemeris *ephemeris, int slot, double time);
Totals ephemeris_totals(Ephemeris *ephemeris, double time);

/* Its blocks' names begin with the prefix. */
void ephemeris_visit(Folio *folio, Ephemeris *ephemeris, const char *prefix);

/* For the ephemeris and its merges alone. */
Rendezvous ephemeris_rendezvous(const Ephemeris *ephemeris, int one, int other);
const Flesh *ephemeris_flesh(const Ephemeris *ephemeris, int slot);

/* Cuts the last hop short where two bodies first touch, and notes them. */
void merge_foresee(Ephemeris *ephemeris);

/* Merges those two, and all that overlap after that. */
void merges_make(Ephemeris *ephemeris);
