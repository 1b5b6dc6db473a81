/* Colours the soil and the stone of a body without life. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

typedef struct {
    Sites sites;
    Vec3 soil, mare, ejecta, sand, stone, dark;
    Vec3 mineral; /* each channel's change from one kind of crust to the other */
    double radius_m;
    float mottling;
    float bareness; /* from -1 for no dark provinces to 1 for nothing else */
    float leading;  /* the dark side's reach along the equator, in radians, or 0 */
    float relief_m;
    uint32_t seed;
} band_regolith_args;

extern const Kernel band_regolith;
