/* Finds the lakes, the streams and the sea that a picture of a terrain shows. */
#pragma once
#include "render/ground/ground.h"
#include "terrain/maps/colors.h"

/* Takes over `flow_m2`, the plane that cover_build left, and allocates 8 bytes a cell if there are
 * streams. */
Waters waters_build(Device *device, const Terrain *terrain, const Colors *colors,
                    const Cover *cover, float *flow_m2);

/* The terrain's own sea. Failing that, a height file's lowest ground is sea if it is a wide flat at
 * exactly 0 m, and a bed is then dug into `surface_m`. */
Sea waters_find_sea(Device *device, const Terrain *terrain, const Colors *colors, float *surface_m);
