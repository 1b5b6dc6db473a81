/* Erodes a whole planet once, on a cube map, and records its rivers. */
#pragma once
#include "planet/band.h"
#include "planet/erosion/rivers.h"

typedef struct {
    int side, steps;
    float cutting; /* erodibility × the whole duration */
    float area_exponent;
    float lake_fill; /* the share of a lake's depth that silts up in a step */
    float depth_m;   /* of the valleys in the most rugged ground */
    float most_slope;
} Bake;

/* How the layers before it water the planet. */
typedef enum { WATERING_NONE, WATERING_EVEN, WATERING_RAIN } Watering;

/* Allocates the rivers, from the layers before the stage. */
Watering rivers_bake(const Stage *stage, const Bake *bake, Rivers *rivers);
