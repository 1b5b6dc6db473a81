/* The biomes layer, for a picture to ask whether a planet may have trees. */
#pragma once
#include "planet/band.h"

extern const Band BIOMES_BAND;
