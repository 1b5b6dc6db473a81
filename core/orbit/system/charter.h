/* What a system's preset says, read and checked. */
#pragma once
#include "orbit/ships/armada.h"
#include "orbit/system/regime.h"

typedef struct {
    cJSON *bodies, *ships, *ropes;
    double tick;
} CharterKeys;

typedef struct {
    Laws laws; /* as stated, but for a settled duration; bodies move by the regime's */
    CharterKeys keys;
    Roster roster;
    Armada armada;
    Regime regime;
} Charter;

extern const Param LAWS_PARAMS[], CHARTER_PARAMS[];

/* It has no layers and no maps. */
extern const Catalog SYSTEM_CATALOG;

/* Resolves the preset, whose draft is ready. The charter points into it. Free the charter first,
 * even if this fails. */
bool charter_read(Charter *charter, Preset *preset, Error *error);
void charter_free(Charter *charter);

/* Whether it has ships or ropes. */
bool charter_has_fleet(const Charter *charter);

/* As presets spell them. */
const char *integrator_name(IntegratorKind integrator);
const char *gravity_name(GravityKind gravity);
