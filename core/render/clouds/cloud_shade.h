/* What clouds and fog do to the light under them. Valid as C and as CUDA. */
#pragma once
#include "math/vector.h"

/* All zero for a clear sky. */
typedef struct {
    int present;
} CloudShade;

/* The share of the key light that reaches a point. */
INLINE float cloud_shade_light(const CloudShade *shade, Vec3 at_m, float height_m) {
    (void)shade, (void)at_m, (void)height_m;
    return 1;
}

/* The sky's mean luminance at a point, given that of a clear sky. */
INLINE Vec3 cloud_shade_sky(const CloudShade *shade, Vec3 clear, Vec3 at_m, float height_m) {
    (void)shade, (void)at_m, (void)height_m;
    return clear;
}
