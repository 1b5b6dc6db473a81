/* What the layers that paint bare ground share. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* No ground reflects more light than it gets. */
INLINE Vec3 color_bounded(Vec3 color) {
    return vec3(saturate(color.x), saturate(color.y), saturate(color.z));
}
