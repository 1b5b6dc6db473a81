/* For keys without a fallback, which are NaN unless the preset states them. */
#pragma once
#include "math/precise.h"

static inline double stated_or(double stated, double otherwise) {
    return isnan(stated) ? otherwise : stated;
}

static inline Vec3d vector_or_zero(Vec3d stated) {
    return isnan(stated.x) ? vec3d(0, 0, 0) : stated;
}
