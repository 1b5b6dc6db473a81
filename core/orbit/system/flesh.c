/* Embodies each guise, and gives a volume the ground that other bodies meet. */
#include "orbit/system/flesh.h"

#include "base/memory.h"

#include <stdlib.h>

/* Of that ground, as a share of the volume's reach. */
static const double GROUND_GRAIN = 0.005;

Flesh *fleshes_new(Device *device, const Roster *roster, bool with_planets) {
    Flesh *fleshes = memory_new((size_t)roster->cohort_count + 1, sizeof *fleshes);
    for (int i = 0; i < roster->cohort_count; i++) {
        const Guise *guise = roster->cohorts[i].guise;
        Flesh *flesh = &fleshes[i];
        if (guise && (with_planets || guise->kind == GUISE_VOLUME)) {
            flesh->embodiment = memory_new(1, sizeof(Embodiment));
            embodiment_begin(flesh->embodiment, device, guise);
        }
        if (guise && guise->kind == GUISE_VOLUME) {
            flesh->landfall =
                landfall_begin(device, flesh->embodiment, GROUND_GRAIN * guise->reach_m);
        }
    }
    return fleshes;
}

void fleshes_free(Flesh *fleshes, const Roster *roster) {
    for (const Flesh *flesh = fleshes; flesh < fleshes + roster->cohort_count; flesh++) {
        landfall_end(flesh->landfall);
        if (flesh->embodiment) {
            embodiment_end(flesh->embodiment);
        }
        free(flesh->embodiment);
    }
    free(fleshes);
}
