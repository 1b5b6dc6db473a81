/* The kernels of clamp and island. */
#pragma once
#include "terrain/shaping/ground.h"

typedef struct {
    Ground ground;
    float floor_m, ceiling_m, knee_m, keep;
} heights_clamp_args;

typedef struct {
    Ground ground;
    float *snow_m;
    const float *roughness;
    Grid grid;
    float east_m, north_m, radius_x_m, radius_y_m;
    float falloff, irregularity, bed_m;
} island_sink_args;

extern const Kernel heights_clamp, island_sink;
