/* Seas of sand. */
#pragma once
#include "device/kernel.h"
#include "planet/cube_field.h"
#include "planet/sites.h"

enum { DUNE_RUNGS = 5 };

/* One size of bedform. */
typedef struct {
    double spacing_m, height_m;
    double cosine, sine; /* of the way that its wind blows, from the charts' u */
    double lee;          /* the share of its length that is its lee face */
    double sinuosity;
    double bending; /* the turns that its height adds to the phase of the next size */
    double shelter; /* how far its lee face is clear of smaller forms */
} DuneRung;

typedef struct {
    Sites sites;
    DuneRung rungs[DUNE_RUNGS];
    CubeField rain_m; /* with no values on a dry world */
    double radius_m;
    double bar;   /* the supply of sand at which an erg begins */
    double per_m; /* what the supply loses with height */
    Vec3 color;
    uint32_t seed;
} band_dunes_args;

extern const Kernel band_dunes;
