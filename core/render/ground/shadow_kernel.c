/* Finds how much of the key light reaches each surface, through the ground that the beams met. */
#include "device/dialect.h"
#include "render/ground/trace_kernel.h"

enum { FAR_PLOTS = 8, NEAR_PLOTS = 20, WOODS_SOUNDINGS = 4 };

#define THROUGH_A_CROWN 0.15f
#define THROUGH_BOUGHS 0.25f
#define THROUGH_THE_SEA 0.2f
#define WOODS_LEAST 0.12f /* a level of forest at which no tree stands */

KERNEL_INLINE bool is_by_woods(const Ground *ground, Vec3 at_m) {
    return ground_level(ground, heightfield_spot(&ground->field, at_m.x, at_m.y), COVER_FOREST) >
           WOODS_LEAST;
}

KERNEL_INLINE float trees_light(const Tracer *a, Ray ray, bool is_near) {
    const Ground *ground = &a->ground;
    const float tall_m = ground->palette.tree_height_m;
    const Ray level = march_map_ray(&ground->field, ray, (is_near ? 0.006f : 0.02f) * tall_m);
    const float length_m = is_near ? 1.3f * tall_m / maxf(level.direction.z, 0.2f) : 2 * tall_m;
    bool is_wooded = is_by_woods(ground, level.origin_m);
    for (int n = 1; is_near && !is_wooded && n <= WOODS_SOUNDINGS; n++) {
        is_wooded = is_by_woods(ground, ray_at(level, length_m * (float)n / WOODS_SOUNDINGS));
    }
    if (!is_wooded) {
        return 1;
    }
    const Walk walk =
        trees_walk(ground, level, length_m, is_near ? NEAR_PLOTS : FAR_PLOTS, is_near, 1);
    return walk.hit.distance_m >= MARCH_MISS ? 1 : is_near ? THROUGH_BOUGHS : THROUGH_A_CROWN;
}

/* On a diorama's floor, under its column of water. */
KERNEL_INLINE float sea_light(const Heightfield *field, Ray ray) {
    const Stretch over = march_over(field, ray, 0, MARCH_FARTHEST_SHADOW_M);
    return over.near_m < over.far_m &&
                   march_map_ray(field, ray, over.near_m).origin_m.z < grid_sea_m(field->grid)
               ? THROUGH_THE_SEA
               : 1;
}

/* `is_close` is a constant. */
KERNEL_INLINE void shadow(const Tracer *a, Cell c, bool is_close) {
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
    const Vec3 from_m = vec3_step(at_m, away, surface->lift_m);
    const float blur_m = surface->unshaded;
    float light =
        is_close ? tiers_sunlight(&a->tiers, cone_new(from_m, a->key.toward, a->key.radius, blur_m))
                 : march_sunlight(&a->ground.field, from_m, a->key.toward, a->key.radius, blur_m);
    const TreeRange range = tracer_trees(a, c, &beam);
    const Ray ray = {at_m, a->key.toward};
    if (surface->object == OBJECT_FLOOR) {
        light *= sea_light(&a->ground.field, ray);
    } else if (light > 0 && surface->object != OBJECT_SIDE && surface->distance_m < range.end_m) {
        light *= trees_light(a, ray, is_close && surface->distance_m < range.near_m);
    }
    surface->unshaded = light;
}

RAGGED_KERNEL(trace_shadow, 400) {
    shadow(a, c, false);
}

RAGGED_KERNEL(trace_shadow_close, 700) {
    shadow(a, c, true);
}
