/* What all the layers of a system's picture share. World space has the system's axes and the camera
 * at its origin. Valid as C and as CUDA. */
#pragma once
#include "device/kernel.h"
#include "render/orrery/starlight.h"
#include "render/surface.h"

/* A body's surfaces are this object plus its place in the roster. */
enum { OBJECT_FIRST_BODY = OBJECT_FIRST_FREE };

/* Only traced surfaces have a fetch above 0 here, which tells the styles what they lie on. */
#define PLANET_FETCH 1.0f
#define VOLUME_FETCH 0.5f

/* Some pixels of the film. The far sides are not in it. */
typedef struct {
    int left, top, right, bottom;
} Vignette;

/* What has been laid so far on one beam, from the back. In a photograph that is all its light. In
 * the other styles it is only what glows, which hides that share of the style's own picture. */
typedef struct __attribute__((aligned(16))) {
    Vec3 light;
    float cover;
} Wash;

typedef struct {
    Batch batch; /* its surfaces are the nearest so far */
    Wash *washes;
    double unit_m; /* a Surface's distance for one of the system's units of length */
} Scaffold;

/* A surface's, for one in the system's units. */
INLINE float scaffold_distance_m(double distance, double unit_m) {
    const double farthest_m = 1e25;
    return (float)clampd(distance * unit_m, 0, farthest_m);
}

/* As a Starlight takes it. */
INLINE Vec3d scaffold_place(const Scaffold *scaffold, int beam, double distance) {
    return vec3d_scale(vec3_widened(scaffold->batch.beams[beam].direction), distance);
}

/* The beam of a cell, in a launch over a vignette that lies within the batch. */
INLINE int scaffold_beam(const Scaffold *scaffold, Vignette vignette, Cell c) {
    return (vignette.top - scaffold->batch.first_row + c.y) * scaffold->batch.width +
           vignette.left + c.x;
}
