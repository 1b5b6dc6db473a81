/* Minimum and maximum with the corner rounded by a parabola. Values more than `width` apart give
 * the plain result exactly, and equal ones depart from it by a quarter of the width. */
#pragma once
#include "math/scalar.h"

INLINE float smooth_corner(float a, float b, float width) {
    const float overlap = maxf(width - fabsf(a - b), 0);
    return overlap * overlap / maxf(4 * width, 1e-20f);
}

INLINE float smooth_min(float a, float b, float width) {
    return minf(a, b) - smooth_corner(a, b, width);
}

INLINE float smooth_max(float a, float b, float width) {
    return maxf(a, b) + smooth_corner(a, b, width);
}
