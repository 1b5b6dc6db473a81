/* The sea layer of planets. */
#pragma once
#include "planet/band.h"

extern const Band SEA_BAND;

/* Whether any such layer of a resolved preset floods this body. */
bool sea_floods(const Preset *preset, const Body *body);
