/* A system's ships and ropes, as its preset states them. */
#pragma once
#include "mesh/maquette.h"
#include "orbit/bodies/roster.h"
#include "orbit/collide/convex.h"

/* How a part without a model looks. */
typedef enum { FINISH_PAINT, FINISH_METAL, FINISH_FOIL, FINISH_SOLAR, FINISH_RADIATOR } PartFinish;

typedef struct {
    const char *name; /* "ship/part" */
    int ship;
    double mass;
    Convex shape;
    float color[3];
    PartFinish finish;
    /* Or NULL. A vertex lies at model_offset + model_scale × its place in the file. */
    const Maquette *model;
    Vec3d model_offset;
    double model_scale;
} ShipPart;

typedef struct {
    const char *name;
    int first_part, part_count;
    double reach; /* of all its parts from its centre of mass, at time 0 */
    bool label, trail;
} Ship;

typedef struct {
    const char *name;
    int first_knot, knot_count; /* among those of all tethers */
    double radius;
    float color[3];
} Tether;

typedef struct Rigging Rigging;

typedef struct {
    Ship *ships;
    ShipPart *parts;
    Tether *tethers;
    int ship_count, part_count, tether_count, knot_count;
    Rigging *rigging; /* how it all moves, which only the fleet reads */
} Armada;

/* A ship has the keys of WHEREABOUTS_PARAMS too. */
extern const Param SHIP_PARAMS[], PART_PARAMS[], LINK_PARAMS[], BURN_PARAMS[], TETHER_PARAMS[];

/* Either list may be NULL. Free the armada even if this fails. */
bool armada_read(Armada *armada, Preset *preset, cJSON *ships, cJSON *ropes, const Roster *roster,
                 double G, Error *error);
void armada_free(Armada *armada);

/* How the ships that start on no body do so, without their mass. Returns their count. */
int armada_list_flying(const Armada *armada, Orbiter *starts);
