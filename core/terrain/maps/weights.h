/* Splat weights: the share of each cell that each material covers. They add up to 1. */
#pragma once
#include "terrain/maps/color_kernel.h"
#include "terrain/maps/colors.h"

/* The natural cover's come first. The names live as long as the colours. */
typedef struct {
    const char *names[MAX_WEIGHTS];
    int count;
} WeightNames;

WeightNames weights_names(const Colors *colors);

/* Allocates and fills `count` planes, for the names from `first` on. */
void weights_make(Device *device, const Terrain *terrain, const Colors *colors, int first,
                  int count, float *planes[]);

/* Rounds one plane after another to multiples of 1 / `top` that still add up to 1. `total` starts
 * as 0, and carries what has come so far. */
void weights_round(Device *device, float *plane, float *total, Grid grid, int top);
