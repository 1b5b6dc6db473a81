/* Finds how much of the key light reaches each surface, through the ground that the beams met. */
#include "device/dialect.h"
#include "render/ground/trace_kernel.h"

enum { FAR_PLOTS = 8, NEAR_PLOTS = 20, WOODS_SOUNDINGS = 4 };

#define THROUGH_A_CROWN 0.15f
#define THROUGH_BOUGHS 0.25f
#define WOODS_LEAST 0.12f /* a level of forest at which no tree stands */

KERNEL_INLINE bool is_by_woods(const Ground *ground, Vec3 at_m) {
    return ground_level(ground, heightfield_spot(&ground->field, at_m.x, at_m.y), COVER_FOREST) >
           WOODS_LEAST;
}

KERNEL_INLINE float trees_light(const Tracer *a, Ray ray, bool is_near) {
    const Ground *ground = &a->ground;
    const float tall_m = ground->palette.tree_height_m;
    const Ray level = march_map_ray(&ground->field, ray, (is_near ? 0.012f : 0.02f) * tall_m);
    const float length_m = is_near ? 1.3f * tall_m / maxf(level.direction.z, 0.2f) : 2 * tall_m;
    bool is_wooded = is_by_woods(ground, level.origin_m);
    for (int n = 1; is_near && !is_wooded && n <= WOODS_SOUNDINGS; n++) {
        is_wooded = is_by_woods(ground, ray_at(level, length_m * (float)n / WOODS_SOUNDINGS));
    }
    if (!is_wooded) {
        return 1;
    }
    const Walk walk =
        trees_walk(ground, level, length_m, is_near ? NEAR_PLOTS : FAR_PLOTS, is_near);
    return walk.hit.distance_m >= MARCH_MISS ? 1 : is_near ? THROUGH_BOUGHS : THROUGH_A_CROWN;
}

RAGGED_KERNEL(trace_shadow, 400) {
    Surface *surface = &a->batch.surfaces[c.i];
    if (surface->object == OBJECT_SKY) {
        return;
    }
    if (surface->facing <= 0) {
        surface->unshaded = 0;
        return;
    }
    const Beam beam = a->batch.beams[c.i];
    const Vec3 at_m = ray_at(beam_ray(&beam), surface->distance_m);
    const Vec3 away = surface->object == OBJECT_SIDE ? surface->normal : surface->ripple;
    float light =
        tiers_sunlight(&a->tiers, cone_new(vec3_step(at_m, away, surface->lift_m), a->key.toward,
                                           a->key.radius, surface->unshaded));
    const TreeRange range = tracer_trees(a, c, &beam);
    if (light > 0 && (surface->distance_m < range.end_m || surface->object >= OBJECT_TREE) &&
        surface->object != OBJECT_SIDE && surface->object != OBJECT_FLOOR) {
        const Ray ray = {at_m, a->key.toward};
        light *= trees_light(a, ray, surface->distance_m < range.near_m);
    }
    surface->unshaded = light;
}
