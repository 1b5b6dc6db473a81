/* Settles what a preset's laws leave open. */
#include "orbit/system/regime.h"

#include "base/memory.h"
#include "orbit/system/timescales.h"

#include <stdlib.h>

/* Up to the first of these, bodies with mass stay on the host by choice, and up to the second if
 * they must. */
enum { FEW_SOURCES = 256, HOST_MOST_SOURCES = 4096 };
/* The same for those without mass. */
enum { FEW_MASSLESS = 64, HOST_MOST_BODIES = 1 << 18 };
enum { DIRECT_MOST_SOURCES = 8192 };

/* The radians of the quickest orbit in one step. */
static const double LEAPFROG_TURN = 0.03;
static const double SYMPLECTIC_TURN = 0.2;

static const double MOST_STEPS = 1e10;

static int volumes_count(const Roster *roster) {
    int count = 0;
    for (int i = 0; i < roster->cohort_count; i++) {
        const Guise *guise = roster->cohorts[i].guise;
        count += guise && guise->kind == GUISE_VOLUME;
    }
    return count;
}

static bool place_choose(Regime *regime, const Roster *roster, bool has_ships, Error *error) {
    const Laws *laws = &regime->laws;
    const bool is_radau = laws->integrator == INTEGRATOR_RADAU;
    const int volumes = volumes_count(roster);
    if (volumes > SYSTEM_MOST_VOLUMES) {
        return FAIL_INPUT(error, "%d bodies are volumes, and %d may be", volumes,
                          SYSTEM_MOST_VOLUMES);
    }
    const char *need = is_radau      ? "the radau integrator"
                       : has_ships   ? "a ship or a rope"
                       : volumes > 0 ? "a volume"
                                     : NULL;
    if (need && laws->gravity == GRAVITY_TREE) {
        return FAIL_INPUT(error, "%s needs direct gravity, and not the tree", need);
    }
    if (need && regime->source_count > HOST_MOST_SOURCES) {
        return FAIL_INPUT(error,
                          "%d bodies have mass, and a system with %s may have %d such; it may have "
                          "any number without mass",
                          regime->source_count, need, HOST_MOST_SOURCES);
    }
    if (is_radau && roster->count > HOST_MOST_BODIES) {
        return FAIL_INPUT(error,
                          "there are %d bodies, and radau takes %d; with the integrator left out, "
                          "each massless one chooses its own steps",
                          roster->count, HOST_MOST_BODIES);
    }
    regime->is_throng =
        !need && (laws->gravity == GRAVITY_TREE || regime->source_count > FEW_SOURCES);
    return true;
}

static void hosted_list(Regime *regime, const Roster *roster) {
    const bool takes_all = regime->laws.integrator == INTEGRATOR_RADAU ||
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
        laws->integrator = isnan(laws->step) ? INTEGRATOR_RADAU : INTEGRATOR_SYMPLECTIC;
    }
    if (laws->integrator == INTEGRATOR_RADAU) {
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
               regime->laws.integrator == INTEGRATOR_RADAU ? ", or check that G suits the units"
                                                           : " or a longer step");
}
