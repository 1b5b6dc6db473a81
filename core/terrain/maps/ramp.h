/* Ramps of colour, from stops or from an image. */
#pragma once
#include "terrain/maps/paint.h"

/* Fills the paint's colours from its `ramp` or `image`, and `from` and `to` if stops give them. */
bool ramp_read(Preset *preset, cJSON *node, const char *path, Paint *paint, Error *error);
