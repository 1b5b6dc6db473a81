/* The kernels that find patches and light them, in the order that they run. */
#pragma once
#include "device/kernel.h"
#include "render/lens/patches.h"
#include "render/lens/siting.h"
#include "render/lighting.h"
#include "volume/ray_search.h"

/* Whenever the solid changes. An item is a node; but of the second, a node and a direction. */
typedef struct {
    Patches patches;
    RaySolid solid;
} patches_place_args;

typedef patches_place_args patches_link_args, patches_open_args;

/* For each shot. An item is a node, and `glows` are the luminances of the patches. */
typedef struct {
    Patches patches;
    Vec3 *glows;
    RayChart chart;
    Siting siting;
    Lighting lighting;
    Optics optics;
    PsiView view;
} patches_light_args;

typedef struct {
    Patches patches;
    const Vec3 *glows;
    Vec3 *next_glows;
} patches_gather_args;

extern const Kernel patches_place, patches_link, patches_open, patches_light, patches_gather;
