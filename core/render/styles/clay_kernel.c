/* light = albedo × key × cosine × unshaded + ambient × (dome + fill). The key is warm, and is
 * stronger when it is low. The dome is cool and brightest overhead, and the fill stands opposite
 * the key, so that shadows keep their form. The weights are chosen by eye. */
#include "render/styles/clay_kernel.h"

#include "device/dialect.h"

#define KNEE 0.7f

/* Leaves the darker light as it is, and brings the rest smoothly under white. */
KERNEL_INLINE float shoulder(float light) {
    const float over = maxf(light - KNEE, 0) / (1 - KNEE);
    return minf(light, KNEE) + (1 - KNEE) * over / sqrtf(1 + over * over);
}

KERNEL_INLINE Vec3 clay_light(const clay_shade_args *a, const Surface *surface) {
    const Easel *easel = &a->easel;
    const Vec3 glaze = vec3(0.42f, 0.56f, 0.7f); /* tells water from land */
    const Vec3 albedo = vec3_mix(a->albedo, glaze, 0.8f * surface->water);
    const Vec3 key = easel->toward_key;
    const float direct = easel_direct(easel, surface) * 0.76f / (0.35f + 0.65f * key.z);
    const Vec3 toward_fill = vec3_unit(vec3(-key.x, -key.y, 0.6f));
    const float fill = maxf(vec3_dot(surface->normal, toward_fill), 0);
    const float dome = 0.5f + 0.5f * surface->normal.z;
    /* The dome has already dimmed what stands upright, and what is left is made deeper. */
    const float open = saturate(surface->openness / (0.6f + 0.4f * maxf(surface->normal.z, 0)));
    const float deep = open * open * open * open;
    const Vec3 ambient = vec3(clay_ambient(albedo.x, deep), clay_ambient(albedo.y, deep),
                              clay_ambient(albedo.z, deep));
    const Vec3 light = vec3_step(
        vec3_mul(ambient, vec3_scale(vec3(0.8f, 0.94f, 1.18f), 0.25f * dome + 0.18f * fill)),
        vec3_mul(albedo, vec3(1.04f, 1, 0.94f)), direct);
    return vec3(shoulder(easel->gain * light.x), shoulder(easel->gain * light.y),
                shoulder(easel->gain * light.z));
}

RAGGED_KERNEL(clay_shade, 25) {
    const Easel *easel = &a->easel;
    const Surface *surface = &easel->batch.surfaces[c.i];
    const Vec3 light = easel_is_scenery(easel, surface->object)
                           ? easel_scenery(easel, c.i)
                           : vec3_mix(clay_light(a, surface),
                                      easel_backdrop(easel, easel->batch.beams[c.i].direction),
                                      easel_fade(easel, surface->distance_m, 0.8f));
    film_add(&easel->film, &easel->batch, c, light);
}
