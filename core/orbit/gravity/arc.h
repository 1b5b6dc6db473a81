/* A body's place over one step, as a polynomial in the share of that step. Valid as C and as CUDA.
 */
#pragma once
#include "math/precise.h"

enum { ARC_TERMS = 10 };

typedef struct {
    Vec3d terms[ARC_TERMS];
} Arc;

INLINE Vec3d arc_at(const Arc *arc, double share) {
    Vec3d sum = arc->terms[ARC_TERMS - 1];
    UNROLL
    for (int p = ARC_TERMS - 2; p >= 0; p--) {
        sum = vec3d_step(arc->terms[p], sum, share);
    }
    return sum;
}

/* Its velocity times the step's length. */
INLINE Vec3d arc_slope(const Arc *arc, double share) {
    Vec3d sum = {0, 0, 0};
    UNROLL
    for (int p = ARC_TERMS - 1; p >= 1; p--) {
        sum = vec3d_step(vec3d_scale(arc->terms[p], p), sum, share);
    }
    return sum;
}
