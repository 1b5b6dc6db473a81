/* A planet as planes of a cube map whose faces share their edges' samples. The piece's size_m.x is
 * the radius at height 0. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"

typedef enum { PEEL_HEIGHT, PEEL_WATER, PEEL_RED, PEEL_GREEN, PEEL_BLUE, PEEL_PLANES } PeelPlane;

/* The planes follow it in the pool. Heights are those of the ground or the water over it. */
typedef struct {
    int side;
} Peel;

typedef struct {
    int first;
    float u, v;
} PeelPlace;

/* Faces lie as in planet/cube.h. */
INLINE PeelPlace peel_place(const Peel *peel, Vec3 p) {
    const Vec3 size = part_sizes(p);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const float sign = (axis == 0 ? p.x : axis == 1 ? p.y : p.z) < 0 ? -1.0f : 1.0f;
    const float half = 0.5f * (float)(peel->side - 1);
    const float scale = half / maxf(largest_part(size), 1e-18f);
    const float u = maxf(half + scale * (axis == 0   ? sign * p.y
                                         : axis == 1 ? -sign * p.x
                                                     : p.y),
                         0);
    const float v = maxf(half + scale * (axis == 2 ? sign * p.x : -p.z), 0);
    const int x = mini((int)u, peel->side - 2);
    const int y = mini((int)v, peel->side - 2);
    const PeelPlace place = {((2 * axis + (sign < 0)) * peel->side + y) * peel->side + x,
                             u - (float)x, v - (float)y};
    return place;
}

INLINE float peel_value(const Peel *peel, PeelPlane plane, PeelPlace place) {
    const int side = peel->side;
    const int first = (int)plane * 6 * side * side + place.first;
    const float *at = (const float *)(const void *)(peel + 1) + first;
    return mix(mix(at[0], at[1], place.u), mix(at[side], at[side + 1], place.u), place.v);
}

/* Within this share of the radius heights fade, for at the centre they would change without limit.
 */
#define PEEL_WHOLE 0.75f

OUTLINE float peel_distance_m(const Peel *peel, float radius_m, Vec3 at_m) {
    const float out_m = vec3_length(at_m);
    return out_m - radius_m -
           peel_value(peel, PEEL_HEIGHT, peel_place(peel, at_m)) *
               minf(out_m / (PEEL_WHOLE * radius_m), 1);
}
