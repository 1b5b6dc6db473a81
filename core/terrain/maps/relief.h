/* A shaded relief map. */
#pragma once
#include "stack/terrain.h"

#define ALL_TINTS_M 2200.0f /* land with less relief stops short of the highest tints */
#define PUDDLE_IN_RELIEFS 0.001f

typedef struct {
    float *level_m;  /* of the ground, or of the lake on it */
    uint64_t *paper; /* the rivers, as relief_rivers draws them */
} Waterways;

/* Allocates them, and spoils two planes. The pen is a line's width in cells. */
Waterways relief_waterways(Device *device, const Terrain *terrain, float pen,
                           float *const scratch[2]);

/* Fills three planes with linear colour. Without `lakes`, hollows stay dry. */
void map_relief(Device *device, const Terrain *terrain, bool lakes, float *rgb[3]);

/* The least of 1, 2 or 5 times a power of ten that is at least `least_m`, from a millimetre up. */
float contour_interval_m(float least_m);
