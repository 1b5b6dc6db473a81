/* The surface of least slope through the cells that are held. */
#pragma once
#include "device/device.h"
#include "grid/grid.h"

/* Replaces `field`, which is finite, where `held` is 0, and keeps it where that is 1. Wide gaps
 * hang from the held cells where `pegs` is 1 too, which must include all that lie beside a gap. */
void membrane_span(Device *device, float *field, const float *held, const float *pegs, Grid grid);
