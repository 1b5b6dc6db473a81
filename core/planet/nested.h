/* A planet's preset within a layer of another kind of preset, under the key `preset`. */
#pragma once
#include "planet/catalog.h"

typedef bool PlanetResolver(Preset *preset, Body *body, Error *error);

/* Reads it by name, by path or as the object itself, and leaves it in the layer as an object that
 * states every value. The files that it names become the outer preset's, and so does its seed if
 * it has none. Free `inner` even if this fails. */
bool planet_nested_read(Preset *outer, const Layer *layer, PlanetResolver *resolve, Preset *inner,
                        Body *body, Error *error);
