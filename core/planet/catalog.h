/* The layers of planets, and the reading of their presets. */
#pragma once
#include "planet/band.h"

/* Each of its layers is the first member of a Band. */
extern const Catalog PLANET_CATALOG;

/* Whether the draft's kind is "planet". */
bool draft_is_planet(const Draft *draft);

/* Gives a draft with no layers the usual stack, in which each suits itself to the body. */
bool planet_draft_complete(Draft *draft, Error *error);

/* As preset_resolve does for a terrain. */
bool planet_resolve(Preset *preset, Body *body, Error *error);
