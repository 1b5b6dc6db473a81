/* A terrain on its way from before erosion to after: channels first, and ridges last. Each end is
 * dressed once and the two are blended, so no stream, lake or tree line jumps between frames. */
#pragma once
#include "grid/reduce.h"
#include "render/ground/landmass.h"

typedef struct {
    Terrain first, last;
    Landmass first_landmass, last_landmass;
    const float *rank;
    Extremes ranks;
    const float *highest_m; /* no moment's surface is above this */
} Morph;

/* Allocates what it keeps. `landmass` is that of `eroded`, and has not been drawn yet. */
Morph morph_new(Device *device, const Terrain *uneroded, const Terrain *eroded,
                const Landmass *landmass, const Colors *colors);

/* Allocates the state at a share of the time from 0 to 1, which at 1 is exactly the eroded one. The
 * landmass is lit in the eroded one's maps, so that cannot be drawn after it. */
void morph_at(Device *device, const Morph *morph, float share, Terrain *terrain,
              Landmass *landmass);
