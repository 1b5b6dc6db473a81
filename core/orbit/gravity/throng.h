/* Many bodies that pull on each other, moved on the device by fixed steps. Their state at a time
 * depends on that time alone. */
#pragma once
#include "orbit/bodies/roster.h"
#include "orbit/collide/impacts.h"
#include "orbit/gravity/laws.h"

typedef struct Throng Throng;

/* Allocates it, at time 0. The laws leave nothing open: leapfrog or symplectic, a step, and direct
 * or tree. Step n begins at n × step. Merges go into `impacts`. */
Throng *throng_begin(Device *device, const Roster *roster, const Laws *laws, Impacts *impacts);
void throng_end(Throng *throng);

/* Back to time 0. It allocates nothing, and leaves the impacts as they are. */
void throng_restart(Throng *throng);

/* Only forwards. A time between two steps is reached by a short step that is then forgotten. Fails
 * with the name of a body whose state is no longer finite. */
bool throng_seek(Throng *throng, double time, Error *error);

/* On the device, in the roster's order, at that time. */
const Orbiter *throng_bodies(const Throng *throng);

/* At that time, plus what merges have taken out so far. */
Totals throng_totals(Throng *throng);

/* Its state at the last whole step. It loads into one at time 0. */
void throng_visit(Folio *folio, Throng *throng);
