/* The real surface of a planet or a volume, for the host to land things on. It keeps what it has
 * fetched from the device, and no answer depends on what was asked before. */
#pragma once
#include "orbit/bodies/guise.h"

typedef struct Landfall Landfall;

/* A gap of up to so many grains is the true one. A longer one may be understated. */
enum { LANDFALL_TRUE_GRAINS = 16 };

/* It resolves forms down to about `grain_m`, and leaves nothing allocated on the device. */
Landfall *landfall_begin(Device *device, const Embodiment *embodiment, double grain_m);
void landfall_end(Landfall *landfall);

typedef struct {
    double gap_m; /* to the surface, and below 0 within it; far from it, no more than the truth */
    Vec3d normal; /* of unit length, outwards */
} LandfallGap;

/* In the body's own axes, about its centre of mass. A sea's surface counts as ground.
 *
 * A fetch borrows some of the device's memory. So a plan must ask once, of any place, wherever the
 * run may ask. */
LandfallGap landfall_gap(Landfall *landfall, Vec3d at_m);
