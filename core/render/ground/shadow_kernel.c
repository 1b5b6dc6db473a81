/* Finds how much of the key light reaches each surface, through the ground that the beams met. */
#include "render/ground/march_gang.h"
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

KERNEL_INLINE bool faces_light(const Surface *surface) {
    return surface->object != OBJECT_SKY && surface->facing > 0;
}

KERNEL_INLINE Vec3 surface_place_m(const Tracer *a, int i) {
    return ray_at(beam_ray(&a->batch.beams[i]), a->batch.surfaces[i].distance_m);
}

KERNEL_INLINE Cone cone_from(const Tracer *a, int i) {
    const Surface *surface = &a->batch.surfaces[i];
    const Vec3 away = surface->object == OBJECT_SIDE ? surface->normal : surface->ripple;
    return cone_new(vec3_step(surface_place_m(a, i), away, surface->lift_m), a->key.toward,
                    a->key.radius, surface->unshaded);
}

/* `light` is what the ground lets by. `is_close` is a constant. */
KERNEL_INLINE void shadow_finish(const Tracer *a, Cell c, float light, bool is_close) {
    Surface *surface = &a->batch.surfaces[c.i];
    const TreeRange range = tracer_trees(a, c, &a->batch.beams[c.i]);
    const Ray ray = {surface_place_m(a, c.i), a->key.toward};
    if (surface->object == OBJECT_FLOOR) {
        light *= sea_light(&a->ground.field, ray);
    } else if (light > 0 && surface->object != OBJECT_SIDE && surface->distance_m < range.end_m) {
        light *= trees_light(a, ray, is_close && surface->distance_m < range.near_m);
    }
    surface->unshaded = light;
}

RAY_GANG_KERNEL(trace_shadow, 300) {
    const Heightfield *field = &a->ground.field;
    bool is_lit[GANG];
    March marches[GANG];
    Skimming skimmings[GANG];
    for (int k = 0; k < count; k++) {
        Surface *surface = &a->batch.surfaces[first.i + k];
        is_lit[k] = faces_light(surface);
        marches[k] = march_none(field);
        if (is_lit[k]) {
            const Cone cone = cone_from(a, first.i + k);
            skimmings[k] = cone_skim(&cone, field, &marches[k]);
        } else if (surface->object != OBJECT_SKY) {
            surface->unshaded = 0;
        }
    }
    marches_skim(field, marches, skimmings, count);
    for (int k = 0; k < count; k++) {
        if (is_lit[k]) {
            shadow_finish(a, gang_cell(first, k),
                          horizon_light(skimming_finish(skimmings[k], field, marches[k])), false);
        }
    }
}

RAGGED_KERNEL(trace_shadow_close, 700) {
    Surface *surface = &a->batch.surfaces[c.i];
    if (faces_light(surface)) {
        shadow_finish(a, c, tiers_sunlight(&a->tiers, cone_from(a, c.i)), true);
    } else if (surface->object != OBJECT_SKY) {
        surface->unshaded = 0;
    }
}
