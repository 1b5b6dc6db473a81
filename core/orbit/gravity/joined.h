/* The size of two balls that have merged. Valid as C and as CUDA. */
#pragma once
#include "math/growth.h"

/* It has the room of both. Neither is below 0. */
INLINE double radius_joined(double one, double other) {
    const double larger = maxd(one, other);
    const double ratio = larger > 0 ? mind(one, other) / larger : 0;
    return larger * precise_cbrt(1 + ratio * ratio * ratio);
}
