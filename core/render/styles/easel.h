/* What the kernels of all styles but photo are given. They fill the film with the light that a
 * screen is to show, in which 1 is white. Valid as C and as CUDA. */
#pragma once
#include "render/film/film_kernel.h"

typedef struct {
    Film film;
    Batch batch;
    Camera camera;
    Vec3 toward_key;
    float gain;         /* from the scene's exposure */
    float near_m;       /* where the haze begins */
    float haze_per_m;   /* a subject's extent holds about 1 */
    Vec3 backdrop, sky; /* linear */
    uint32_t floor;     /* the object that a model stands on, or OBJECT_SKY */
} Easel;

/* How far into the haze a surface lies. */
INLINE float easel_remoteness(const Easel *easel, float distance_m) {
    return minf(maxf(distance_m - easel->near_m, 0) * easel->haze_per_m, 1e3f);
}

/* The share of it that a haze hides, which is half at this remoteness. */
INLINE float easel_fade(const Easel *easel, float distance_m, float half_at) {
    const float depth = easel_remoteness(easel, distance_m) / half_at;
    return 1 - math_exp2(-minf(depth * depth, 60));
}

/* The share of the key light that a matte surface takes. */
INLINE float easel_direct(const Easel *easel, const Surface *surface) {
    return maxf(vec3_dot(surface->normal, easel->toward_key), 0) * surface->unshaded;
}

/* From 0 at the horizon, and below it, to 1 high in the picture's sky. */
INLINE float easel_sky_height(const Easel *easel, Vec3 direction) {
    const Camera *camera = &easel->camera;
    const float top = camera->forward.z + 0.5f * (float)camera->height * camera->pixel;
    return saturate(direction.z / clampf(top, 0.1f, 1));
}

/* It darkens a little upwards, as a studio's wall does. */
INLINE Vec3 easel_backdrop(const Easel *easel, Vec3 direction) {
    const float height = easel_sky_height(easel, direction);
    return vec3_mul(easel->backdrop,
                    vec3_mix(vec3_all(1), vec3(0.76f, 0.8f, 0.85f), height * (2 - height)));
}

/* Whether it is the sky or the floor, which shows only by the shadow on it. */
INLINE bool easel_is_scenery(const Easel *easel, uint32_t object) {
    return object == OBJECT_SKY || object == easel->floor;
}

/* What a beam of the batch shows of those. */
INLINE Vec3 easel_scenery(const Easel *easel, int beam) {
    const Surface *surface = &easel->batch.surfaces[beam];
    const Vec3 backdrop = easel_backdrop(easel, easel->batch.beams[beam].direction);
    if (surface->object == OBJECT_SKY) {
        return backdrop;
    }
    const float light = saturate(surface->openness) * mix(0.55f, 1, surface->unshaded);
    return vec3_mul(backdrop, vec3_mix(vec3(0.1f, 0.12f, 0.17f), vec3_all(1), light));
}
