/* Fills a ground's ambient map. One item of either kernel is one cell of that map. */
#pragma once
#include "render/ground.h"
#include "render/sky.h"

typedef struct __attribute__((aligned(16))) {
    Vec3 radiance;
    float height_m;
} Glow;

/* The light that leaves the ground under the sun and an open sky. */
typedef struct {
    Glow *glows;
    Ground ground;
    Sky sky;
} ambient_shine_args;

/* What each cell sees of that, and of the sky. */
typedef struct {
    AmbientMap map;
    const Glow *glows;
    Grid grid; /* of the ambient map */
} ambient_gather_args;

extern const Kernel ambient_shine, ambient_gather;
