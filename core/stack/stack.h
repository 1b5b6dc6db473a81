/* Runs a preset's layers. */
#pragma once
#include "stack/preset.h"

/* The terrain stays allocated on the device, and nothing else does. Each layer is one step of the
 * device's timings, under its id. */
Terrain stack_evaluate(Device *device, const Preset *preset);
