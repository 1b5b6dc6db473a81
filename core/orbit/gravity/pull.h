/* What point masses do to a body, and how a pack of bodies sums it. Valid as C and as CUDA.
 *
 *   U = Σ gm / √(r² + ε²)        a = Σ gm (there - here) / √(r² + ε²)³ */
#pragma once
#include "orbit/bodies/orbiter.h"

typedef struct {
    Vec3d at;
    double gm;
} PointMass;

/* Each part is infinite if any sum was not finite. */
typedef struct {
    Vec3d acceleration;
    double potential; /* U, which is positive, and leaves out the body itself */
} Pull;

/* A body's sums so far, from one launch to the next. One that is not finite is kept as infinite. */
typedef struct {
    Vec3d acceleration;
    double potential, gm_here;
    int64_t next; /* the source or the node to go on from */
} PullCarry;

/* A square of a distance up to this counts as none. */
#define PULL_LEAST_SQUARE 1e-290

/* A launch over bodies is padded to a multiple of this: whole packs, and whole warps. */
enum { PULL_CONVOY = 32 };

INLINE int pull_items(int bodies) {
    return (bodies + PULL_CONVOY - 1) / PULL_CONVOY * PULL_CONVOY;
}
