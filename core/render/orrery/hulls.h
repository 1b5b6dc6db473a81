/* The models of parts that are plain shapes. */
#pragma once
#include "render/orrery/finishes.h"

typedef struct {
    const ShipPart *part;
    double panel;    /* the side of one, in the part's units */
    uint8_t *texels; /* of its finish, which the model only borrows */
} HullOrder;

/* It is counted in panels, so a figurine's scale is their side. */
Maquette hull_new(const HullOrder *order);
void hull_free(Maquette *hull);
