/* Lays what rivers have cut down again, as valley floors and fans. */
#pragma once
#include "stack/terrain.h"

typedef struct {
    const float *load_m; /* by cell: the depth of ground that is on its way down the rivers */
    const float *rain;   /* by cell, or NULL */
    float fan_slope;     /* on which a stream from one square kilometre can just carry its load */
    uint32_t seed;
    bool record; /* in the deposit */
} Alluvium;

/* Lowers no cell, and lays no more than the whole load. The rest leaves the map. */
void alluvium_lay(Device *device, const Terrain *terrain, const Alluvium *alluvium);
