/* The kernels that trace a batch against a planet, in the order that they run. One item is one
 * beam. */
#pragma once
#include "device/kernel.h"
#include "render/lighting.h"
#include "render/orb/quadtree.h"
#include "render/surface.h"

typedef struct {
    double distance_m;
    Footing footing;
    float lift_m;
    float under_m; /* how far under the hull of a tree it lies */
    float unused;  /* in place of padding, which twins would compare */
} Landing;

typedef struct {
    Quadtree tree;
    Batch batch;
    Landing *landings;
    Lighting lighting;
    Basis basis; /* world space, in the planet's axes */
    /* Beams start from the camera's place in floats, which stands for its true height. */
    Vec3 camera_m;
    double eye_m;
    float sea_m;
    float dustiness; /* from 0 for Lambert's law to 1 for the regolith's */
    bool is_plain;   /* in a style that shows form or a map, and no texture */
} orb_find_args;

typedef orb_find_args orb_thread_args, orb_dress_args, orb_shadow_args;

extern const Kernel orb_find, orb_thread, orb_dress, orb_shadow;
