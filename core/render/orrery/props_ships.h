/* What a fleet gives the rasteriser. */
#pragma once
#include "orbit/ships/fleet.h"
#include "render/orrery/props_kernel.h"
#include "render/raster/raster.h"

typedef struct {
    const Armada *armada;
    Stock *stock;
    int *models;  /* of each part */
    double panel; /* the side of one, on every part that is a plain shape */
} ShipModels;

/* Allocates them. */
ShipModels ship_models_new(Device *device, const Armada *armada);
void ship_models_free(ShipModels *models);

typedef struct {
    const ShipModels *models;
    FleetState state;
    PropsFrame frame;
    const Camera *camera;
    double range_m;        /* to what it looks at */
    uint32_t first_object; /* each ship and each tether takes one */
} ShipsView;

/* One for each part. The caller frees these three. */
Figurine *ships_figurines(const ShipsView *view);

/* One for each knot. */
Cord *ships_cords(const ShipsView *view);

Flame *ships_flames(const ShipsView *view, int *count);

/* Round the parts that look largest. Returns how many, which depends on the armada alone. */
int ships_canopies(const ShipsView *view, Canopy canopies[TABLEAU_MOST_CANOPIES]);
