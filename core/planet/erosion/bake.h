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

/* Allocates the rivers, from the layers before the stage. False if they are dry, for want of both
 * rain and a sea. */
bool rivers_bake(const Stage *stage, const Bake *bake, Rivers *rivers);
