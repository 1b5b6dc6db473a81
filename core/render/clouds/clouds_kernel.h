/* The kernels that prepare and trace clouds and fog. */
#pragma once
#include "device/kernel.h"
#include "render/clouds/cirrus.h"

/* All the layers of one shot. It holds floats alone. */
typedef struct {
    Deck clouds, fog;
    Cirrus cirrus;
    float cover, high_cover;
} Weather;

/* Fills the cells of a shade. One item is one ray of the key light. */
typedef struct {
    CloudShade shade;
    Weather weather;
    Textures textures;
    Vec3 toward;
    float radius_m;
} cloud_shade_fill_args;

/* There is one item. */
typedef struct {
    CloudGlow *glow;
    Weather weather;
    Lighting lighting;
} cloud_glow_find_args;

/* One item is one beam. */
typedef struct {
    Mist *mists;
    Batch batch;
    Weather weather;
    Textures textures;
    Lighting lighting;
} cloud_trace_args;

/* Casts their shadows on the surfaces of a planet. It has no mists. */
typedef cloud_trace_args cloud_shadow_args;

extern const Kernel cloud_shade_fill, cloud_glow_find, cloud_shadow, cloud_trace;
