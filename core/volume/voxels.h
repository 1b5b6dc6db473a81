/* A cube of cells, and boxes in space. Metres, right-handed, with Z up. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

enum { VOXELS_LEAST_SIDE = 8, VOXELS_MOST_SIDE = 1024 };

#define CUBOID_FAR 1e30f

/* Along the axes. It is empty if `low` lies beyond `high`. */
typedef struct {
    Vec3 low, high;
} Cuboid;

/* A sample is the centre of its cell. In memory x runs fastest, then y, then z. */
typedef struct {
    Vec3 center_m;
    float cell_m;
    int side;
} Voxels;

INLINE Cuboid cuboid_none(void) {
    const Cuboid none = {vec3_all(CUBOID_FAR), vec3_all(-CUBOID_FAR)};
    return none;
}

INLINE Cuboid cuboid_around(Vec3 middle, Vec3 reach) {
    const Cuboid around = {vec3_sub(middle, reach), vec3_add(middle, reach)};
    return around;
}

INLINE bool cuboid_is_empty(Cuboid box) {
    return box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z;
}

INLINE Cuboid cuboid_join(Cuboid a, Cuboid b) {
    const Cuboid both = {
        {minf(a.low.x, b.low.x), minf(a.low.y, b.low.y), minf(a.low.z, b.low.z)},
        {maxf(a.high.x, b.high.x), maxf(a.high.y, b.high.y), maxf(a.high.z, b.high.z)}};
    return both;
}

INLINE Cuboid cuboid_grown(Cuboid box, float margin_m) {
    const Cuboid grown = {vec3_sub(box.low, vec3_all(margin_m)),
                          vec3_add(box.high, vec3_all(margin_m))};
    return grown;
}

INLINE bool cuboids_meet(Cuboid a, Cuboid b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

INLINE bool cuboid_holds(Cuboid outer, Cuboid inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y &&
           inner.high.z <= outer.high.z;
}

/* 0 within it. */
INLINE float cuboid_gap_m(Cuboid box, Vec3 at_m) {
    return vec3_length(vec3(maxf(maxf(box.low.x - at_m.x, at_m.x - box.high.x), 0),
                            maxf(maxf(box.low.y - at_m.y, at_m.y - box.high.y), 0),
                            maxf(maxf(box.low.z - at_m.z, at_m.z - box.high.z), 0)));
}

INLINE int voxels_count(Voxels voxels) {
    return voxels.side * voxels.side * voxels.side;
}

INLINE int voxels_index(Voxels voxels, int x, int y, int z) {
    return (z * voxels.side + y) * voxels.side + x;
}

INLINE Cuboid voxels_bounds(Voxels voxels) {
    return cuboid_around(voxels.center_m, vec3_all(0.5f * (float)voxels.side * voxels.cell_m));
}

/* The place of a sample, and its inverse, in which whole numbers are the centres of cells. */
INLINE Vec3 voxels_place(Voxels voxels, int x, int y, int z) {
    const float middle = 0.5f * (float)(voxels.side - 1);
    return vec3_step(voxels.center_m, vec3((float)x - middle, (float)y - middle, (float)z - middle),
                     voxels.cell_m);
}

INLINE Vec3 voxels_locate(Voxels voxels, Vec3 at_m) {
    return vec3_step(vec3_all(0.5f * (float)(voxels.side - 1)), vec3_sub(at_m, voxels.center_m),
                     1 / voxels.cell_m);
}
