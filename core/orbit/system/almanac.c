/* The attractors are the hosted bodies that have mass, and the single ones that have size. */
#include "orbit/system/almanac.h"

#include "base/memory.h"

#include <stdlib.h>

static bool attractors_at(void *context, double time, Attractor *attractors, Error *error) {
    Almanac *almanac = context;
    if (!ephemeris_reach(&almanac->ephemeris, time, error)) {
        return false;
    }
    for (int i = 0; i < almanac->surroundings.count; i++) {
        attractors[i] = ephemeris_attractor(&almanac->ephemeris, almanac->slots[i], time);
    }
    return true;
}

void almanac_begin(Almanac *almanac, const Charter *charter, const Flesh *fleshes) {
    const Regime *regime = &charter->regime;
    const size_t room = (size_t)regime->hosted_count + 1;
    *almanac = (Almanac){.ephemeris = ephemeris_new(charter, fleshes, NULL),
                         .slots = memory_new(room, sizeof(int)),
                         .embodiments = (const Embodiment **)memory_new(room, sizeof(void *))};
    const Ephemeris *ephemeris = &almanac->ephemeris;
    int count = 0;
    for (int slot = 0; slot < regime->hosted_count; slot++) {
        if (ephemeris->forces.mass[slot] > 0 ||
            (ephemeris->radii[slot] > 0 && ephemeris->cohorts[slot]->is_single)) {
            almanac->embodiments[count] = ephemeris_flesh(ephemeris, slot)->embodiment;
            almanac->slots[count++] = slot;
        }
    }
    almanac->surroundings = (Surroundings){.count = count,
                                           .at = attractors_at,
                                           .context = almanac,
                                           .embodiments = almanac->embodiments,
                                           .roster = &charter->roster,
                                           .softening = regime->laws.softening,
                                           .step = regime->usual_step};
}

void almanac_end(Almanac *almanac) {
    ephemeris_free(&almanac->ephemeris);
    free(almanac->slots);
    free((void *)almanac->embodiments);
}
