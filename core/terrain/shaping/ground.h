/* How a layer that reshapes the ground, and simulates nothing, keeps its cover in step. Valid as C
 * and as CUDA. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *height_m, *sediment_m;
} Ground;

#define GROUND_OF(terrain)                                                                         \
    ((Ground){.height_m = (terrain)->fields[FIELD_HEIGHT],                                         \
              .sediment_m = (terrain)->fields[FIELD_SEDIMENT]})

/* A cut takes loose cover first. Ground that rises carries its cover with it. */
INLINE void ground_set(Ground ground, int cell, float height_m) {
    const float cut_m = maxf(ground.height_m[cell] - height_m, 0);
    ground.sediment_m[cell] = maxf(ground.sediment_m[cell] - cut_m, 0);
    ground.height_m[cell] = height_m;
}
