/* Runs a preset's layers. */
#pragma once
#include "stack/preset.h"

/* The terrain in the preset's frame. It stays allocated on the device, as does the whole ground if
 * that differs. Each layer is one step of the device's timings, under its id. */
Terrain stack_evaluate(Device *device, const Preset *preset);

/* The same without the simulations. What a state file has recorded of earlier ones is undone. */
Terrain stack_evaluate_uneroded(Device *device, const Preset *preset);

/* The whole ground, for a preset whose selection keeps the levels. They stay allocated too, and
 * fill `levels`, which has room for MAX_LEVELS. */
Terrain stack_evaluate_levels(Device *device, const Preset *preset, Terrain *levels);
