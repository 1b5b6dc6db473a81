/* Reads a system's own keys, and has its bodies and ships read. */
#include "orbit/system/charter.h"

#include "base/memory.h"
#include "orbit/system/timescales.h"

#include <stdlib.h>

static const char *const INTEGRATORS[] = {"auto",  "leapfrog", "symplectic",
                                          "radau", "hermite",  NULL};
static const char *const GRAVITIES[] = {"auto", "direct", "tree", NULL};

const Param LAWS_PARAMS[] = {
    PARAM(Laws, G, PARAM_DOUBLE, "6.6743e-11", 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The constant of gravitation, which sets the units. By default they are SI."),
    PARAM(Laws, duration, PARAM_DOUBLE, NULL, 0, SYSTEM_LARGEST, "",
          "How long tellus orbit runs. Without it, the longest period of any body or ship."),
    PARAM(Laws, integrator, PARAM_CHOICE, "\"auto\"", 0, 0, "",
          "Fixed steps of order 2 or 8, adaptive ones of order 15, or each body's own of order 6.",
          .choices = INTEGRATORS),
    PARAM(
        Laws, step, PARAM_DOUBLE, NULL, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
        "The fixed step, or the longest adaptive one. Without it, a share of the quickest orbit."),
    PARAM(Laws, tolerance, PARAM_DOUBLE, "1e-9", 1e-16, 1e-6, "",
          "About the size of the last term in an adaptive step. The usual one gives radau "
          "round-off."),
    PARAM(Laws, gravity, PARAM_CHOICE, "\"auto\"", 0, 0, "",
          "Sums over all pairs, or a Barnes-Hut octree.", .choices = GRAVITIES),
    PARAM(Laws, theta, PARAM_DOUBLE, "0.5", 0, 1, "",
          "The tree's opening angle. A smaller one is slower and more accurate."),
    PARAM(Laws, softening, PARAM_DOUBLE, "0", 0, SYSTEM_LARGEST, "",
          "A length within which the pull between two bodies fades."),
    PARAM(Laws, merge, PARAM_BOOL, "true", 0, 0, "", "Whether bodies that touch become one."),
    {0}};

const Param CHARTER_PARAMS[] = {
    PARAM(CharterKeys, bodies, PARAM_LIST, NULL, 0, 0, "",
          "Bodies, tables of them and generators."),
    PARAM(CharterKeys, ships, PARAM_LIST, NULL, 0, 0, "", "Parts that links hold together."),
    PARAM(CharterKeys, ropes, PARAM_LIST, NULL, 0, 0, "", "Tethers between them."),
    PARAM(CharterKeys, tick, PARAM_DOUBLE, NULL, 1 / SYSTEM_LARGEST, SYSTEM_LARGEST, "",
          "The longest step of ships and ropes. They take shorter ones as they need."),
    {0}};

const Catalog SYSTEM_CATALOG = {.layers = (const LayerType *const[]){NULL},
                                .maps = (const MapType[]){{0}},
                                .sources = (const MaskSource *const[]){NULL}};

const char *integrator_name(IntegratorKind integrator) {
    return INTEGRATORS[integrator];
}

const char *gravity_name(GravityKind gravity) {
    return GRAVITIES[gravity];
}

bool charter_has_fleet(const Charter *charter) {
    return charter->armada.part_count + charter->armada.tether_count > 0;
}

/* The regime knows only the bodies. */
static double duration_with_ships(const Charter *charter) {
    const Roster *roster = &charter->roster;
    Orbiter *starts = memory_new((size_t)charter->armada.ship_count, sizeof *starts);
    const int count = armada_list_flying(&charter->armada, starts);
    const double longest = maxd(timescales_longest_of(starts, count, roster, &charter->laws),
                                timescales_of(roster, &charter->laws).longest);
    free(starts);
    return mind(longest, SYSTEM_LARGEST);
}

bool charter_read(Charter *charter, Preset *preset, Error *error) {
    *charter = (Charter){0};
    Laws *laws = &charter->laws;
    const CharterKeys *keys = &charter->keys;
    const ParamBinding own[] = {{LAWS_PARAMS, laws}, {CHARTER_PARAMS, &charter->keys}};
    preset->catalog = &SYSTEM_CATALOG;
    if (!preset_resolve_bare(preset, own, error) ||
        !roster_read(&charter->roster, preset, keys->bodies, laws->G, error) ||
        !armada_read(&charter->armada, preset, keys->ships, keys->ropes, &charter->roster, laws->G,
                     error)) {
        return false;
    }
    const Draft *draft = &preset->draft;
    const bool has_fleet = charter_has_fleet(charter);
    if (charter->roster.count == 0 && !has_fleet) {
        return FAIL_AT(&draft->json, draft->root, "", error,
                       "a system needs bodies or ships, as in \"bodies\": [{ \"mass\": 1 }]");
    }
    if (isnan(laws->duration) && charter->armada.ship_count > 0) {
        laws->duration = duration_with_ships(charter);
    }
    if (!regime_choose(&charter->regime, &charter->roster, *laws, has_fleet, error)) {
        json_locate(&draft->json, draft->root, "", error);
        return false;
    }
    laws->duration = charter->regime.laws.duration;
    return true;
}

void charter_free(Charter *charter) {
    regime_free(&charter->regime);
    armada_free(&charter->armada);
    roster_free(&charter->roster);
}
