/* What the readers of an armada share. */
#pragma once
#include "mesh/forest.h"
#include "orbit/ships/rigging.h"
#include "orbit/stated.h"

enum {
    ARMADA_MOST_PARTS = 4096,
    ARMADA_MOST_LINKS = 512, /* that can give, turn or break */
    ARMADA_MOST_BURNS = 4096,
    ARMADA_MOST_KNOTS = 16384,
};

/* No mass or length may be less, or more, so that a moment of inertia is a double. */
#define SHIP_LEAST 1e-60
#define SHIP_MOST 1e60

/* A part as its ship's keys place it. */
typedef struct {
    Emplacement emplacement;
    ConvexMass spread;
    Vec3d spin;
    bool is_linked;
} BuiltPart;

typedef struct {
    Armada *armada;
    Preset *preset;
    const Json *json;
    const Roster *roster;
    double G;
    BuiltPart *built; /* of each part */
    Forest welds;     /* the parts as disjoint sets, one for each Rigid */
    Error *error;
} Shipyard;

/* An object of the preset. */
typedef struct {
    cJSON *node;
    char path[64];
} ShipyardEntry;

/* Calls `read` for each object in the list `key` of `owner`, which is NULL at the top. */
bool shipyard_each(Shipyard *yard, const ShipyardEntry *owner, const char *key, cJSON *list,
                   bool (*read)(Shipyard *yard, const ShipyardEntry *entry));

bool shipyard_keys(Shipyard *yard, const ShipyardEntry *entry, const Param *table, void *keys);

/* Says where the error is, at that key if the entry has it. It is false. */
bool shipyard_locate(const Shipyard *yard, const ShipyardEntry *entry, const char *key);

#define SHIPYARD_FAIL(yard, entry, key, ...)                                                       \
    (error_set((yard)->error, ERROR_INPUT, __VA_ARGS__), shipyard_locate(yard, entry, key), false)

/* The armada frees it. */
void *shipyard_keep(Shipyard *yard, void *block);

/* The ship that is being read. */
Ship *shipyard_ship(const Shipyard *yard);

/* The part of that ship, or the body with mass, that a key names. Failing, -1. */
int shipyard_part(Shipyard *yard, const ShipyardEntry *entry, const char *key);
int shipyard_body(Shipyard *yard, const ShipyardEntry *entry, const char *key);

/* Whether "site_deg" is there, and a latitude and a longitude. */
bool shipyard_check_site(Shipyard *yard, const ShipyardEntry *entry, const double site_deg[2]);

bool part_read(Shipyard *yard, const ShipyardEntry *entry);
bool link_read(Shipyard *yard, const ShipyardEntry *entry);
bool burn_read(Shipyard *yard, const ShipyardEntry *entry);
bool tether_read(Shipyard *yard, const ShipyardEntry *entry);

/* Makes the Rigids of the ship that is being read, and moves its links' ends into them. */
void ship_assemble(Shipyard *yard, int first_link);
