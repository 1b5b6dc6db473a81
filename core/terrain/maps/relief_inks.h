/* The tints and lights of a shaded relief. Colours are sRGB, and mixed so, as inks are. Valid as C
 * and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "math/elementary.h"

enum { RELIEF_TINTS = 7, RELIEF_LIGHTS = 4 };

#define RELIEF_ICE vec3(0.93f, 0.97f, 1)
#define RELIEF_RIVER vec3(0.16f, 0.45f, 0.72f)

INLINE Vec3 relief_tint(float share) {
    const Vec3 tints[RELIEF_TINTS] = {
        {0.62f, 0.74f, 0.58f}, {0.74f, 0.81f, 0.62f}, {0.88f, 0.87f, 0.68f}, {0.89f, 0.81f, 0.65f},
        {0.84f, 0.76f, 0.68f}, {0.89f, 0.87f, 0.85f}, {0.98f, 0.98f, 0.98f}};
    const float along = saturate(share) * (RELIEF_TINTS - 1);
    const int below = mini((int)along, RELIEF_TINTS - 2);
    return vec3_mix(tints[below], tints[below + 1], along - (float)below);
}

/* 1 on level ground in the open. */
INLINE float relief_shade(Gradient gradient, float exaggeration, float open) {
    /* East, south and up: from the north-west, west, north and south-west. */
    const Vec3 lights[RELIEF_LIGHTS] = {{-0.5f, -0.5f, 0.707f},
                                        {-0.8f, -0.07f, 0.6f},
                                        {0.07f, -0.8f, 0.6f},
                                        {-0.35f, 0.35f, 0.87f}};
    const float powers[RELIEF_LIGHTS] = {0.5f, 0.18f, 0.2f, 0.12f};
    const Vec3 normal = vec3_unit(vec3(-exaggeration * gradient.x, -exaggeration * gradient.y, 1));
    float shade = 0;
    for (int k = 0; k < RELIEF_LIGHTS; k++) {
        shade += powers[k] * maxf(vec3_dot(normal, lights[k]), 0) / lights[k].z;
    }
    return shade * mix(0.7f, 1, open);
}

INLINE Vec3 relief_shaded(Vec3 tint, float shade, float share) {
    const Vec3 shadow = vec3_mul(tint, vec3(0.36f, 0.41f, 0.53f));
    const Vec3 sunlit = vec3(1, 0.99f, 0.92f);
    /* Contrast grows with height, as if the valleys lay in haze. */
    const float lit = (shade - 0.95f) * mix(0.95f, 1.2f, saturate(share));
    return lit < 0 ? vec3_mix(tint, shadow, minf(-lit, 1))
                   : vec3_mix(tint, sunlit, minf(1.6f * lit, 1));
}

/* `share` is of the greatest depth. */
INLINE Vec3 relief_water(float share) {
    return vec3_mix(vec3(0.76f, 0.89f, 0.95f), vec3(0.45f, 0.66f, 0.85f), sqrtf(saturate(share)));
}

INLINE float relief_linear(float ink) {
    const float display_gamma = 2.2f;
    return math_pow(saturate(ink), display_gamma);
}
