/* Runs a preset's layers. */
#pragma once
#include "stack/preset.h"

/* The terrain stays allocated on the device, and nothing else does. Each layer is one step of the
 * device's timings, under its id. */
Terrain stack_evaluate(Device *device, const Preset *preset);

/* The same, but the levels stay allocated too, and fill `levels`, which has room for MAX_LEVELS.
 * All but the last are up to date only if the preset's selection keeps them. */
Terrain stack_evaluate_levels(Device *device, const Preset *preset, Terrain *levels);
