/* A distant, round source of light. */
#pragma once
#include "math/vector.h"

typedef struct {
    Vec3 toward;
    float radius; /* in radians */
    Vec3 lux;     /* square to it, above the air */
} Light;

/* Of sRGB primaries. */
INLINE float luminance_of(Vec3 color) {
    return vec3_dot(color, vec3(0.2126f, 0.7152f, 0.0722f));
}
