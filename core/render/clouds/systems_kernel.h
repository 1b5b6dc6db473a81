/* Draws a planet's weather systems. One item is one sample, in whole packs. */
#pragma once
#include "device/kernel.h"
#include "planet/cube_field.h"

enum { SYSTEMS_STORMS = 26 };

typedef struct {
    Vec3d centre;
    double per_reach2; /* of the chord at which it ends */
    double twist;      /* in radians at its centre, anticlockwise from outside */
    double heap;       /* what it adds to the weather there */
} Storm;

typedef struct {
    uint8_t *samples;
    CubeField dampness; /* what the climate adds */
    Storm storms[SYSTEMS_STORMS];
    uint32_t seed;
} systems_draw_args;

/* One item is one cell of a cube. */
typedef struct {
    float *dampness;
    const float *rain_m, *height_m, *water_m;
} systems_dampen_args;

extern const Kernel systems_dampen, systems_draw;
