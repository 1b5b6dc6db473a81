/* Many like things on a surface, sorted into a grid of bins. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/forms.h"

typedef struct __attribute__((aligned(16))) {
    Vec3 at_m;
    float reach_m; /* it lies within this of that point */
    Vec3 up;
    float trait;
} Strewn;

/* In the pool these are followed by the things, by where each bin's list begins, and by the lists.
 */
typedef struct __attribute__((aligned(16))) {
    Vec3 low_m;
    float bins_per_m;
    int nx, ny, nz;
    int count;
    Vec3 high_m;    /* where the bins end */
    float margin_m; /* a bin lists all that come as near to it as this */
    float top_m;    /* none stands higher over the ground */
} Strewing;

typedef struct {
    const int *next, *end;
} StrewnList;

INLINE const Strewn *strewn_things(const Strewing *strewing) {
    return (const Strewn *)(const void *)(strewing + 1);
}

/* How far a point is outside the bins, which hold all the things. */
INLINE float strewn_beyond_m(const Strewing *strewing, Vec3 at_m) {
    const Cuboid box = {strewing->low_m, strewing->high_m};
    return maxf(cuboid_beyond_m(&box, at_m), 0);
}

/* The numbers of those near a point, in order. */
INLINE StrewnList strewn_near(const Strewing *strewing, Vec3 at_m) {
    const int *starts = (const int *)(const void *)(strewn_things(strewing) + strewing->count);
    const Vec3 place = vec3_scale(vec3_sub(at_m, strewing->low_m), strewing->bins_per_m);
    const int x = (int)clampf(place.x, 0, (float)(strewing->nx - 1));
    const int y = (int)clampf(place.y, 0, (float)(strewing->ny - 1));
    const int z = (int)clampf(place.z, 0, (float)(strewing->nz - 1));
    const int bin = (z * strewing->ny + y) * strewing->nx + x;
    const StrewnList list = {starts + starts[bin], starts + starts[bin + 1]};
    return list;
}
