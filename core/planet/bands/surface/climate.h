/* What other layers need of the climate. */
#pragma once
#include "planet/band.h"
#include "planet/bands/surface/warmth.h"
#include "planet/cube_field.h"

extern const Band CLIMATE_BAND;

/* That of a climate stage, or with NULL the body's usual one. */
Warmth climate_warmth(const Stage *climate, const Body *body);

/* In metres a year. It has no values where none falls, or with NULL. */
CubeField climate_rain(const Stage *climate);
