/* The last steps between a stack's result and its outputs. */
#pragma once
#include "stack/preset.h"

/* Allocates the terrain that the preset's frame cuts from `ground`, or pads it to, in the frame's
 * own cells. */
Terrain finish_frame(Device *device, const Preset *preset, const Terrain *ground);

/* Makes all that lies in the voids follow from the known ground alone, so that the terrain is the
 * same once it has been written with no-data and read again. */
void finish_voids(Device *device, const Terrain *terrain);
