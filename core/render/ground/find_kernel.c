/* Finds where each beam first meets the ground, the sea, a tree or a diorama. */
#include "render/ground/diorama.h"
#include "render/ground/march_gang.h"
#include "render/ground/trace_kernel.h"

enum { FIRST_LEVEL = 7, MOST_PLOTS = 300, MIRRORED_PLOTS = 32 };
enum { WOODS_STRIDE = 4 }; /* a wooded patch costs more than a bare one, so more rays wait for it */

typedef struct {
    float ground_m;
    TreeHit tree;
} Landing;

KERNEL_INLINE float woods_height_m(const Ground *ground, TreeRange range) {
    return range.end_m > 0 ? ground->palette.tree_height_m : 0;
}

/* One march under the canopy finds the trees and the ground. Over a wooded
 * patch, the ray walks the plots from where it comes within a tree's height. */
KERNEL_INLINE Landing land(const Ground *ground, Ray ray, March march, TreeRange range, int plots,
                           bool is_solid, bool is_close) {
    const Heightfield *field = &ground->field;
    const float tall_m = woods_height_m(ground, range);
    Landing landing = {MARCH_MISS, tree_miss()};
    Gap gap = ZEROED;
    float walked = 0;
    while (march_goes_on(&march)) {
        if (!march_seek(field, &march, &gap, WOODS_STRIDE)) {
            continue;
        }
        const float root = is_solid ? gap_root(gap) : MARCH_MISS;
        const float end = gap.t + minf(root, gap.length);
        const float nearest = march.end;
        if (root < MARCH_MISS) {
            landing.ground_m = march.start_m + end;
            march.end = 0;
        }
        if (end <= walked || march.start_m + gap.t >= range.end_m || plots == 0) {
            continue;
        }
        gap.c -= tall_m;
        const float from = maxf(gap.t + gap_root(gap), walked);
        if (from >= end || !patch_is_wooded(ground->cover, gap.corners)) {
            continue;
        }
        Ray level = {ray_at(ray, march.start_m + from), ray.direction};
        level.origin_m.z = march.z + march_climb(&march, from);
        level.direction.z = march.rise + 2 * march.bow * from;
        const bool is_near = is_close && march.start_m + from < range.near_m;
        const Walk walk = trees_walk(ground, level, end - from, plots, is_near,
                                     is_near ? trees_densest(ground, gap.corners) : 1);
        walked = from + walk.walked_m;
        plots = walk.plots;
        if (from + walk.hit.distance_m < nearest) {
            march.end = minf(march.end, from + walk.hit.distance_m);
            landing.tree = walk.hit;
            landing.tree.distance_m = march.start_m + (from + walk.hit.distance_m);
        }
    }
    return landing;
}

typedef struct {
    float distance_m;
    uint32_t object;
} Backstop;

/* What the ray meets if it meets no land. */
KERNEL_INLINE Backstop backstop_of(const Tracer *a, Ray ray) {
    const Heightfield *field = &a->ground.field;
    const Sea sea = field->grid.sea;
    const Backstop water = {sea.present ? level_hit(field->radius_m, ray, sea.level_m) : MARCH_MISS,
                            OBJECT_WATER};
    if (!a->ground.is_diorama) {
        return water;
    }
    const Backstop floor = {level_hit(field->radius_m, ray, diorama_floor_m(field)), OBJECT_FLOOR};
    const Stretch over = march_over(field, ray, 0, floor.distance_m);
    if (over.near_m >= over.far_m) {
        return floor;
    }
    const Vec3 entry_m = march_map_ray(field, ray, over.near_m).origin_m;
    const Heightfield *finest = tiers_field(&a->tiers, entry_m.x, entry_m.y);
    const float top_m = heightfield_height(finest, heightfield_spot(finest, entry_m.x, entry_m.y));
    const Backstop side = {over.near_m, OBJECT_SIDE};
    if (over.near_m > 0 && entry_m.z < maxf(top_m, grid_sea_m(field->grid))) {
        return side;
    }
    return water.distance_m >= over.near_m && water.distance_m < over.far_m ? water : floor;
}

/* What is known of a beam before its march. */
typedef struct {
    TreeRange range;
    Backstop backstop;
    float fine_m; /* to the tiers */
} Forelook;

/* Returns the march, which has no length if there is nothing to seek. `is_close` is a constant. */
KERNEL_INLINE March find_begin(const Tracer *a, Cell c, bool is_close, Forelook *forelook) {
    const Ground *ground = &a->ground;
    const Beam beam = a->batch.beams[c.i];
    const Forelook nothing = {{0, 0}, {SURFACE_NONE, OBJECT_SKY}, MARCH_MISS};
    March march = march_none(&ground->field);
    *forelook = nothing;
    if (beam.spread <= 0) {
        return march;
    }
    const Ray ray = beam_ray(&beam);
    forelook->range = tracer_trees(a, c, &beam);
    forelook->backstop = backstop_of(a, ray);
    Stretch sought = {0, forelook->backstop.distance_m};
    const bool tiered = is_close && a->tiers.finest > 0;
    forelook->fine_m = tiered ? tiers_hit(&a->tiers, ray, 0, sought.far_m) : MARCH_MISS;
    const float far_m = tiered ? minf(forelook->fine_m, forelook->range.end_m) : MARCH_MISS;
    if (far_m > 0) {
        const float tall_m = woods_height_m(ground, forelook->range);
        sought.far_m = minf(far_m, sought.far_m);
        march = march_towards(&ground->field, ray, sought, tall_m, FIRST_LEVEL);
        march.maxima = tall_m > 0 ? ground->canopy : ground->field.maxima;
    }
    return march;
}

KERNEL_INLINE void find_end(const Tracer *a, Cell c, bool is_close, const Forelook *forelook,
                            March march) {
    Surface *surface = &a->batch.surfaces[c.i];
    const Backstop backstop = forelook->backstop;
    const Landing landing = land(&a->ground, beam_ray(&a->batch.beams[c.i]), march, forelook->range,
                                 a->batch.mirrored ? MIRRORED_PLOTS : MOST_PLOTS,
                                 !(is_close && a->tiers.finest > 0), is_close);
    const float ground_m = minf(landing.ground_m, forelook->fine_m);
    if (landing.tree.distance_m < ground_m) {
        surface->distance_m = landing.tree.distance_m;
        surface->object = landing.tree.hash | OBJECT_TREE;
        surface->normal = vec3_unit(trees_turn(landing.tree.normal, -1));
        surface->openness = landing.tree.openness;
    } else if (ground_m < backstop.distance_m) {
        surface->distance_m = ground_m;
        surface->object = OBJECT_GROUND;
    } else {
        surface->distance_m = backstop.distance_m;
        surface->object = backstop.distance_m < MARCH_MISS ? backstop.object : (uint32_t)OBJECT_SKY;
    }
}

KERNEL_INLINE void find(const Tracer *a, Cell first, int count, bool is_close) {
    Forelook forelooks[GANG];
    March marches[GANG];
    for (int k = 0; k < count; k++) {
        marches[k] = find_begin(a, gang_cell(first, k), is_close, &forelooks[k]);
    }
    marches_approach(&a->ground.field, marches, count);
    for (int k = 0; k < count; k++) {
        find_end(a, gang_cell(first, k), is_close, &forelooks[k], marches[k]);
    }
}

RAY_GANG_KERNEL(trace_find, 500) {
    find(a, first, count, false);
}

RAY_GANG_KERNEL(trace_find_close, 1000) {
    find(a, first, count, true);
}
