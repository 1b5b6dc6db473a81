/* Settles what a preset's laws leave open. */
#include "orbit/system/regime.h"

#include "base/memory.h"
#include "math/elementary.h"
#include "orbit/gravity/radau.h"
#include "orbit/system/timescales.h"

#include <stdlib.h>

/* Up to the first of these, bodies with mass stay on the host by choice, and up to the second if
 * they must. */
enum { FEW_SOURCES = 256, HOST_MOST_SOURCES = 4096 };
/* The same for those without mass. */
enum { FEW_MASSLESS = 64, HOST_MOST_BODIES = 1 << 18 };
/* Each of a crowd's steps looks at all of its bodies. */
enum { CROWD_MOST_BODIES = 1 << 14 };
enum { DIRECT_MOST_SOURCES = 8192 };

/* The radians of the quickest orbit in one step. */
static const double LEAPFROG_TURN = 0.03;
static const double SYMPLECTIC_TURN = 0.2;

/* Of radau's step, which has a far higher order. */
static const double HERMITE_SHARE = 0.5;

static const double MOST_STEPS = 1e10;

static int volumes_count(const Roster *roster) {
    int count = 0;
    for (int i = 0; i < roster->cohort_count; i++) {
        const Guise *guise = roster->cohorts[i].guise;
        count += guise && guise->kind == GUISE_VOLUME;
    }
    return count;
}

/* No fixed step suits the near misses among many bodies, so it is taken only when asked for. */
static bool is_crowd(const Regime *regime, const Roster *roster) {
    const Laws *laws = &regime->laws;
    return laws->integrator == INTEGRATOR_AUTO && isnan(laws->step) &&
           laws->gravity != GRAVITY_TREE && regime->source_count > FEW_SOURCES &&
           regime->source_count <= HOST_MOST_SOURCES && roster->count <= CROWD_MOST_BODIES;
}

static bool place_choose(Regime *regime, const Roster *roster, bool has_ships, Error *error) {
    Laws *laws = &regime->laws;
    const int volumes = volumes_count(roster);
    if (volumes > SYSTEM_MOST_VOLUMES) {
        return FAIL_INPUT(error, "%d bodies are volumes, and %d may be", volumes,
                          SYSTEM_MOST_VOLUMES);
    }
    const char *need = has_ships ? "a ship or a rope" : volumes > 0 ? "a volume" : NULL;
    if (need && laws->integrator == INTEGRATOR_HERMITE) {
        return FAIL_INPUT(error, "%s needs another integrator than hermite; leave it out", need);
    }
    if (!need && is_crowd(regime, roster)) {
        laws->integrator = INTEGRATOR_HERMITE;
    }
    const bool adapts = integrator_adapts(laws->integrator);
    const bool is_radau = laws->integrator == INTEGRATOR_RADAU;
    if (adapts) {
        need = is_radau ? "the radau integrator" : "the hermite integrator";
    }
    if (need && laws->gravity == GRAVITY_TREE) {
        return FAIL_INPUT(error, "%s needs direct gravity, and not the tree", need);
    }
    if (need && regime->source_count > HOST_MOST_SOURCES) {
        return FAIL_INPUT(error,
                          "%d bodies have mass, and a system with %s may have %d such; it may have "
                          "any number without mass",
                          regime->source_count, need, HOST_MOST_SOURCES);
    }
    const int most = is_radau ? HOST_MOST_BODIES : CROWD_MOST_BODIES;
    if (adapts && roster->count > most) {
        return FAIL_INPUT(error, "there are %d bodies, and %s takes %d; leave the integrator out",
                          roster->count, need, most);
    }
    regime->is_throng =
        !need && (laws->gravity == GRAVITY_TREE || regime->source_count > FEW_SOURCES);
    return true;
}

static void hosted_list(Regime *regime, const Roster *roster) {
    const bool takes_all = integrator_adapts(regime->laws.integrator) ||
                           roster->count - regime->source_count <= FEW_MASSLESS;
    int room = takes_all ? roster->count : FEW_MASSLESS;
    regime->hosted = memory_new((size_t)regime->source_count + (size_t)room + 1, sizeof(int));
    for (const Cohort *cohort = roster->cohorts; cohort < roster->cohorts + roster->cohort_count;
         cohort++) {
        for (int i = cohort->first; i < cohort->first + cohort->count; i++) {
            if (roster->bodies[i].mass > 0 || ((takes_all || cohort->is_single) && room-- > 0)) {
                regime->hosted[regime->hosted_count++] = i;
            }
        }
    }
    regime->swarm_count = roster->count - regime->hosted_count;
}

static void method_choose(Regime *regime, Timescales scales) {
    Laws *laws = &regime->laws;
    if (laws->gravity == GRAVITY_AUTO) {
        laws->gravity = regime->source_count > DIRECT_MOST_SOURCES ? GRAVITY_TREE : GRAVITY_DIRECT;
    }
    if (laws->integrator == INTEGRATOR_AUTO && regime->is_throng) {
        /* Neither the tree's errors nor a cluster's near misses repay a high order. */
        laws->integrator = laws->gravity == GRAVITY_DIRECT && scales.has_one_ruler
                               ? INTEGRATOR_SYMPLECTIC
                               : INTEGRATOR_LEAPFROG;
    } else if (laws->integrator == INTEGRATOR_AUTO) {
        /* A step that is too long for the quickest orbit is only the longest. */
        laws->integrator = laws->step <= SYMPLECTIC_TURN * scales.quickest ? INTEGRATOR_SYMPLECTIC
                                                                           : INTEGRATOR_RADAU;
    }
    if (integrator_adapts(laws->integrator)) {
        /* Term n of the series of a pull is about (length / 4 haste)ⁿ. */
        regime->turn = 4 * (double)math_pow((float)laws->tolerance, 1.0f / RADAU_NODES) *
                       (laws->integrator == INTEGRATOR_HERMITE ? HERMITE_SHARE : 1);
        regime->usual_step = mind(laws->step, SYMPLECTIC_TURN * scales.tightest);
        return;
    }
    if (isnan(laws->step)) {
        const double turn =
            laws->integrator == INTEGRATOR_LEAPFROG ? LEAPFROG_TURN : SYMPLECTIC_TURN;
        const double longest = clampd(turn * scales.quickest, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST);
        laws->step = laws->duration > 0 ? laws->duration / ceil(laws->duration / longest) : longest;
    }
    regime->usual_step = laws->step;
}

bool regime_choose(Regime *regime, const Roster *roster, Laws laws, bool has_ships, Error *error) {
    *regime = (Regime){.laws = laws};
    for (int i = 0; i < roster->count; i++) {
        regime->source_count += roster->bodies[i].mass > 0;
    }
    if (!place_choose(regime, roster, has_ships, error)) {
        return false;
    }
    if (!regime->is_throng) {
        hosted_list(regime, roster);
    }
    const Timescales scales = timescales_of(roster, &laws);
    if (isnan(laws.duration)) {
        regime->laws.duration = mind(scales.longest, SYSTEM_LARGEST);
    }
    method_choose(regime, scales);
    return true;
}

void regime_free(Regime *regime) {
    free(regime->hosted);
    *regime = (Regime){0};
}

bool regime_reaches(const Regime *regime, double time, Error *error) {
    return !(time > MOST_STEPS * regime->usual_step) ||
           FAIL_INPUT(
               error, "a time of %g is more than %g steps of about %g; set a shorter duration%s",
               time, MOST_STEPS, regime->usual_step,
               integrator_adapts(regime->laws.integrator) && regime->usual_step != regime->laws.step
                   ? ", or check that G suits the units"
                   : " or a longer step");
}

int regime_slot_from(const Regime *regime, int body) {
    int low = 0;
    for (int high = regime->hosted_count; low < high;) {
        const int middle = (low + high) / 2;
        if (regime->hosted[middle] < body) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
