/* The light of the styles retro and pixel. The weights are chosen by eye. Only kernels include
 * this. */
#pragma once
#include "device/dialect.h"
#include "render/styles/easel.h"

enum { AMBIENT_LIGHTS = 4 };

/* The key's share of full light, in a shadow with a hard edge. Level ground gets about half. */
KERNEL_INLINE float flat_direct(const Easel *easel, const Surface *surface) {
    const Vec3 key = easel->toward_key;
    const float cosine = maxf(vec3_dot(surface->normal, key), 0);
    return surface->unshaded > 0.5f ? cosine * 0.62f / (0.3f + 0.7f * key.z) : 0;
}

/* From 0 to 1: that, and lights from overhead, opposite the key and to each side of it. */
KERNEL_INLINE float flat_light(const Easel *easel, const Surface *surface, float direct) {
    const Vec3 key = easel->toward_key;
    const Vec3 level = vec3_unit(vec3(key.x, key.y, 0));
    const Vec3 towards[AMBIENT_LIGHTS] = {{0, 0, 1},
                                          {-0.9f * level.x, -0.9f * level.y, 0.44f},
                                          {0.9f * level.y, -0.9f * level.x, 0.44f},
                                          {-0.9f * level.y, 0.9f * level.x, 0.44f}};
    const float powers[AMBIENT_LIGHTS] = {0.16f, 0.1f, 0.12f, 0.04f};
    float ambient = 0;
    UNROLL
    for (int k = 0; k < AMBIENT_LIGHTS; k++) {
        ambient += powers[k] * maxf(vec3_dot(surface->normal, towards[k]), 0);
    }
    return saturate(easel->gain * (direct + ambient * saturate(surface->openness)));
}

/* The floor has the colour of the low sky, and its shadow that of the high. */
KERNEL_INLINE float scenery_height(const Easel *easel, Cell c) {
    const Surface *surface = &easel->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY) {
        return easel_sky_height(easel, easel->batch.beams[c.i].direction);
    }
    return surface->unshaded > 0.5f ? 0 : 0.34f;
}
