/* Fills a ground's ambient map. One item of either kernel is one cell of that map. */
#pragma once
#include "render/ground/ground.h"
#include "render/lighting.h"

typedef struct __attribute__((aligned(16))) {
    Vec3 radiance;
    float height_m;
} GroundGlow;

/* The light that leaves the ground under the sun and an open sky. It also gives the ambient map its
 * sunlight. */
typedef struct {
    GroundGlow *glows;
    Ground ground;
    Lighting lighting;
} ambient_shine_args;

/* What each cell sees of that, and of the sky. */
typedef struct {
    AmbientMap map;
    const GroundGlow *glows;
    Grid grid; /* of the ambient map */
} ambient_gather_args;

/* The one item is the light that leaves a diorama's floor. */
typedef struct {
    Vec3 *radiance;
    Lighting lighting;
    float height_m;
} ambient_floor_args;

/* One item is one cell of the shade map. */
typedef struct {
    ShadeMap map;
    Heightfield field;
    Vec3 toward;
    float sea_m;
    int is_diorama;
} shade_cast_args;

extern const Kernel ambient_shine, ambient_gather, ambient_floor, shade_cast;
