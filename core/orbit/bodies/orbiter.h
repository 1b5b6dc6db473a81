/* One body of a system at one time, in the system's units and the frame of its input. Valid as C
 * and as CUDA. */
#pragma once
#include "math/precise.h"

enum { SYSTEM_MOST_BODIES = 1 << 24 };

/* No key may be larger, so that a cube of any length is still a double. */
#define SYSTEM_LARGEST 1e90

/* One that has merged into another has no mass, and a radius below 0. */
typedef struct {
    Vec3d at, velocity;
    double mass, radius;
} Orbiter;

INLINE bool orbiter_is_gone(const Orbiter *body) {
    return body->radius < 0;
}

/* What motion conserves, with the sums of its parts' sizes, against which a drift is judged. */
typedef struct {
    double kinetic, potential;
    Vec3d momentum, angular_momentum;
    double momentum_size, angular_size;
} Totals;
