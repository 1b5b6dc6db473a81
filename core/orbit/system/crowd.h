/* Some thousands of bodies on the host, each with steps of its own, so that a near miss shortens
 * those of its pair alone. */
#pragma once
#include "orbit/system/charter.h"
#include "orbit/system/rendezvous.h"

typedef struct Crowd Crowd;

/* All the charter's bodies, at time 0. */
Crowd *crowd_new(const Charter *charter, Impacts *impacts);
void crowd_free(Crowd *crowd);
void crowd_restart(Crowd *crowd);

/* Only forwards. Takes every step that ends by that time. */
bool crowd_reach(Crowd *crowd, double time, Error *error);

/* These are for the time last reached. The totals include what merges have taken out. */
Orbiter crowd_body(const Crowd *crowd, int body, double time);
Totals crowd_totals(const Crowd *crowd, double time);

/* It has been past time 0. */
void crowd_visit(Folio *folio, Crowd *crowd);
