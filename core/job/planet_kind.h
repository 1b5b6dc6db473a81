/* The reading of planets that the table of kinds does not cover. */
#pragma once
#include "job/kind.h"

/* As planet_resolve, but it tells what is for terrains from what is misspelt. */
bool planet_preset_resolve(Preset *preset, Body *body, Error *error);

/* Lends it the cache. False if it has no erosion to keep there. */
bool planet_take_cache(Preset *preset, Cache *cache);

/* If the draft's input is a whole map that Tellus made of a planet, makes the draft that planet:
 * its body, the import, and the layers that coloured it. A tile or a part of a map stays a terrain,
 * and loses the planet's masks and scene. */
bool planet_reopen(Draft *draft, Error *error);

/* The imported file, if the planet's ground is nothing but that and its atlas has the same samples;
 * otherwise NULL. Such heights are copied rather than resampled, so that `gen` converts exactly. */
const Raster *planet_own_map(const World *world);
