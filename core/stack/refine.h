/* Carries a simulation from one level of the pyramid to the next. */
#pragma once
#include "stack/layer.h"

/* Adds to `terrain` the enlarged change that the simulation made one level down. Working with the
 * change, not the result, keeps the finer input's own detail, and no change leaves it exact. */
void refine_begin(Device *device, Terrain *terrain, const Terrain *coarser_before,
                  const Terrain *coarser_after);

/* Allocates and returns the forms of the pass's heights that are over `width` cells wide. */
float *refine_broad_forms(const Pass *pass, int width);

/* How many numbers those are. */
int refine_broad_cells(const Pass *pass, int width);

/* Allocates and returns how far those forms have risen since. Taking that off the heights keeps the
 * fine forms made meanwhile, and holds the large ones in place. */
float *refine_drift(const Pass *pass, const float *broad_m, int width);

/* `count` for a full doubling, fewer for less of one, and at least 1. */
int refine_steps(const Pass *pass, int count);
