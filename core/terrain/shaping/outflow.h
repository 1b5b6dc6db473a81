/* The least change that lets all the ground drain: by raising hollows, or by cutting their dams. */
#pragma once
#include "stack/terrain.h"

typedef enum { OUTFLOW_RAISE, OUTFLOW_CUT } Remedy;

/* Fills `to_m` with heights that fall by about `grade` or more, and always by something, on every
 * step of the way from each cell to its outlet. That way leaves each hollow by its lowest pass. */
void outflow_make(Device *device, float *to_m, const Terrain *terrain, Remedy remedy, float grade,
                  uint32_t seed);
