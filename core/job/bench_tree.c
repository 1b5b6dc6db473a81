/* Times a whole step of a cluster under tree gravity: kick, drift, sort, build, forces and kick. */
#include "base/memory.h"
#include "job/bench_parts.h"
#include "orbit/bodies/plummer.h"
#include "orbit/gravity/throng.h"

#include <stdlib.h>

static const Laws LAWS = {
    .G = 1, .integrator = INTEGRATOR_LEAPFROG, .step = 1e-3, .gravity = GRAVITY_TREE, .theta = 0.5};

double tree_run(const Trial *trial) {
    const Plummer plummer = {.count = trial->size * trial->size, .mass = 1, .scale = 1};
    Cohort cohort = {.name = "star", .count = plummer.count};
    const Roster roster = {.bodies = memory_new((size_t)plummer.count, sizeof(Orbiter)),
                           .count = plummer.count,
                           .cohorts = &cohort,
                           .cohort_count = 1};
    plummer_fill(&plummer, LAWS.G, 1, roster.bodies);
    Impacts impacts = {0};
    Throng *throng = throng_begin(trial->device, &roster, &LAWS, &impacts);
    throng_totals(throng); /* for the first forces, which a later step has from the one before */
    *trial->kept = roster.bodies;

    trial_start_clock(trial);
    Error error;
    if (!throng_seek(throng, LAWS.step, &error)) {
        notice("tree: %s", error.message);
    }
    throng_end(throng);
    return plummer.count;
}
