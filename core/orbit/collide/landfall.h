/* The real surface of a planet or a volume, for the host to land things on. It keeps what it has
 * fetched from the device, and no answer depends on what was asked before. */
#pragma once
#include "orbit/bodies/guise.h"

typedef struct Landfall Landfall;

/* Allocates it. It resolves forms down to about `grain_m`. */
Landfall *landfall_begin(Device *device, const Embodiment *embodiment, double grain_m);
void landfall_end(Landfall *landfall);

typedef struct {
    double gap_m; /* to the surface, and below 0 within it; far from it, no more than the truth */
    Vec3d normal; /* of unit length, outwards */
} LandfallGap;

/* In the body's own axes, about its centre of mass. A sea's surface counts as ground. */
LandfallGap landfall_gap(Landfall *landfall, Vec3d at_m);
