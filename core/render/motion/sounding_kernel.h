/* Finds how high a camera must be to clear the ground, its trees and the sea. */
#pragma once
#include "render/ground/ground.h"

typedef struct {
    float east_m, north_m;
    float top_m; /* found */
    float real;  /* found: 1 on the map's own data; 0 on no-data and beyond the border */
} Sounding;

/* Each covers a square that reaches so far from its place. */
typedef struct {
    Sounding *soundings;
    Ground ground;
    float reach_m;
} sounding_take_args;

extern const Kernel sounding_take;
