/* What a system's preset says, read and checked. */
#pragma once
#include "orbit/gravity/laws.h"
#include "orbit/ships/armada.h"

typedef struct {
    cJSON *bodies, *ships, *ropes;
    double tick;
} CharterKeys;

typedef struct {
    Laws laws; /* its duration is settled */
    CharterKeys keys;
    Roster roster;
    Armada armada;
} Charter;

extern const Param LAWS_PARAMS[], CHARTER_PARAMS[];

/* Resolves the preset, whose draft is ready. The charter points into it. Free the charter first,
 * even if this fails. */
bool charter_read(Charter *charter, Preset *preset, Error *error);
void charter_free(Charter *charter);
