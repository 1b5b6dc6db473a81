/* Brings a system's places into a camera's world space, and its bodies into pellets. */
#pragma once
#include "device/kernel.h"
#include "orbit/bodies/orbiter.h"
#include "render/raster/tableau.h"

/* What is farther is brought this near, and made smaller to match. */
#define PROPS_FARTHEST_M 1e17

typedef struct {
    Vec3d eye;  /* in the system's frame */
    Basis axes; /* those of world space, likewise */
    double unit_m;
} PropsFrame;

/* The length in world space of one of the system's units, for what lies there. */
INLINE double props_scale(const PropsFrame *frame, Vec3d at) {
    return mind(frame->unit_m,
                PROPS_FARTHEST_M / maxd(vec3d_length(vec3d_sub(at, frame->eye)), 1e-150));
}

INLINE Vec3d props_place(const PropsFrame *frame, Vec3d at) {
    return vec3d_scale(basis_into(&frame->axes, vec3d_sub(at, frame->eye)), props_scale(frame, at));
}

/* How the bodies of a cohort look. */
typedef struct {
    int first; /* body */
    int is_hidden;
    Vec3 color;
    float dust;
} CohortLook;

/* One item is one body. */
typedef struct {
    Pellet *pellets;
    const Orbiter *bodies;
    const CohortLook *looks;
    int look_count;
    uint32_t first_object;
    PropsFrame frame;

    double range; /* at which dust has its own weight */
} props_pellets_args;

extern const Kernel props_pellets;
