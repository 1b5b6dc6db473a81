/* Maps of what covers the ground, seen from above and unlit. */
#pragma once
#include "terrain/maps/colors.h"

/* Fills three planes of the terrain's size with linear albedo. */
void terrain_color(Device *device, const Terrain *terrain, const Colors *colors, float *rgb[3]);

/* Fills a plane with the density of the natural cover's plants, from 0 to 1. Materials leave it as
 * it is, so that it can mask them. */
void terrain_vegetation(Device *device, const Terrain *terrain, const Colors *colors,
                        float *density);
