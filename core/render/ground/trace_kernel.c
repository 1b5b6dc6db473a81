/* Finds where each beam meets the ground, the sea or a tree, and then what is there and whether
 * the key light reaches it. */
#include "render/ground/trace_kernel.h"

#include "device/dialect.h"
#include "render/ground/trees.h"

typedef trace_find_args Args;

/* Where a surface's shadow ray starts. */
typedef struct {
    Vec3 at_m; /* in map space */
    Spot spot;
    float blur_m;  /* how wide it is there */
    bool in_woods; /* trees may shade it */
} Foothold;

enum { FIRST_LEVEL = 7, STAND_IN_TREES = 8 };

#define LAKE_FETCH 0.12f

/* The distance to the ground or to the sea. */
KERNEL_FUNCTION float trace(const Args *a, Ray ray, float near_m, int level) {
    const Heightfield *field = &a->ground.field;
    float sea_m = MARCH_MISS;
    if (field->grid.sea.present) {
        const Stretch under = chord_under(chord_of(field->radius_m, ray), field->grid.sea.level_m);
        sea_m = under.far_m > maxf(under.near_m, 0) ? maxf(under.near_m, 0) : MARCH_MISS;
    }
    return minf(march_hit(field, ray, near_m, sea_m, level), sea_m);
}

KERNEL_FUNCTION TreeHit trace_trees(const Args *a, Ray ray, float near_m, float far_m) {
    TreeHit hit =
        trees_hit(&a->ground, march_map_ray(&a->ground.field, ray, near_m), far_m - near_m);
    hit.distance_m += near_m;
    return hit;
}

KERNEL_INLINE bool near_woods(const Args *a, Vec3 at_m) {
    const Spot spot = heightfield_spot(&a->ground.field, at_m.x, at_m.y);
    return ground_level(&a->ground, spot, COVER_FOREST) > 0.15f;
}

/* Trees stand where a ray first comes within their height of the ground, or else just before it
 * lands. What it passes between the two is left out. */
KERNEL_INLINE TreeHit first_tree(const Args *a, Ray ray, float canopy_m, float ground_m,
                                 float end_m) {
    const float reach_m = trees_reach_m(&a->ground);
    const float searched_m = minf(ground_m, canopy_m + reach_m);
    TreeHit tree = tree_miss();
    if (canopy_m < end_m &&
        (near_woods(a, ray_at(ray, canopy_m)) || near_woods(a, ray_at(ray, searched_m)))) {
        tree = trace_trees(a, ray, canopy_m, ground_m);
    }
    if (tree.distance_m >= MARCH_MISS && searched_m < ground_m && ground_m < end_m &&
        near_woods(a, ray_at(ray, ground_m))) {
        tree = trace_trees(a, ray, ground_m - reach_m, ground_m);
    }
    return tree;
}

/* How far single trees are drawn. The change to plain forest is spread over the samples. */
KERNEL_INLINE float trees_end_m(const Args *a, Cell c, const Beam *beam) {
    const float widest_m =
        mix(0.2f, 0.5f, batch_chance(&a->batch, c.x, c.y)) * a->ground.palette.tree_height_m;
    return a->with_trees ? (widest_m - beam->width_m) / beam->spread : 0;
}

/* A tree is left for trace_dress as its hash, its normal, and in `openness` how far up it is. */
RAGGED_KERNEL(trace_find, 700) {
    const Beam beam = a->batch.beams[c.i];
    Surface *surface = &a->batch.surfaces[c.i];
    surface->distance_m = SURFACE_NONE;
    surface->object = OBJECT_SKY;
    if (beam.spread <= 0) {
        return;
    }
    const Ray ray = beam_ray(&beam);
    /* A ray lowered by a tree's height meets the ground where the true one enters the woods. */
    Ray lowered = ray;
    lowered.origin_m.z -= a->ground.palette.tree_height_m;
    const float canopy_m = trace(a, lowered, 0, FIRST_LEVEL);
    const float ground_m = canopy_m < MARCH_MISS ? trace(a, ray, canopy_m, 0) : MARCH_MISS;
    const TreeHit tree = first_tree(a, ray, canopy_m, ground_m, trees_end_m(a, c, &beam));
    if (tree.distance_m < ground_m) {
        surface->distance_m = tree.distance_m;
        surface->object = tree.hash | 0x80000000u;
        surface->normal = tree.normal;
        surface->openness = tree.rise;
    } else if (ground_m < MARCH_MISS) {
        surface->distance_m = ground_m;
        surface->object = OBJECT_GROUND;
    }
}

/* `sight` is the beam in map space, from where it lands. */
KERNEL_INLINE Foothold ground_dress(const Args *a, Surface *surface, Ray sight, float width_m,
                                    bool with_trees) {
    const Ground *ground = &a->ground;
    Foothold foot;
    foot.at_m = sight.origin_m;
    foot.spot = heightfield_spot(&ground->field, foot.at_m.x, foot.at_m.y);
    foot.at_m.z = ground_bed_m(ground, foot.at_m, foot.spot);
    const bool afloat = foot.at_m.z < ground->palette.sea_m;
    const Lie lie = heightfield_lie(&ground->field, foot.spot);
    const Vec3 smooth =
        afloat ? vec3(0, 0, 1) : vec3_unit(vec3(-lie.rise_east, -lie.rise_north, 1));
    const float slant = maxf(fabsf(vec3_dot(smooth, sight.direction)), 0.1f);
    const Material material =
        ground_material(ground, foot.at_m, foot.spot, lie, width_m * smooth.z / sqrtf(slant));
    foot.at_m.z = maxf(foot.at_m.z, ground->palette.sea_m);
    foot.blur_m = march_blur_m(&ground->field, lie);
    foot.in_woods = with_trees && near_woods(a, foot.at_m);
    surface->normal = material.normal;
    surface->facing = 1;
    surface->openness = material.openness;
    surface->water = material.water;
    surface->fetch = mix(LAKE_FETCH, 1, material.sea);
    surface->lift_m = foot.blur_m + maxf(material.relief_m, 0);
    surface->object = material.water > 0.5f ? OBJECT_WATER : OBJECT_GROUND;
    if (with_trees) {
        surface->albedo = vec3_mix(material.albedo, ground->palette.forest, 0.8f * material.woods);
        surface->openness *= 1 - 0.55f * material.woods;
    } else {
        surface->albedo = material_wooded(&ground->palette, &material);
        surface->facing = 1 - 0.3f * material.woods;
        surface->openness *= 1 - 0.25f * material.woods;
    }
    return foot;
}

KERNEL_INLINE Foothold tree_dress(const Args *a, Surface *surface, Vec3 at_m) {
    const Palette *palette = &a->ground.palette;
    const uint32_t looks = hash_mix(surface->object);
    const Vec3 in_stands = vec3_scale(at_m, 1 / (STAND_IN_TREES * palette->tree_height_m));
    const float stand =
        noise_perlin(3, clampf(in_stands.x, -1e6f, 1e6f), clampf(in_stands.y, -1e6f, 1e6f));
    surface->albedo =
        material_tint(palette->forest, 0.6f * tree_trait(looks, 0) - 0.1f - 0.6f * stand,
                      0.3f * (tree_trait(looks, 1) - 0.4f) - 0.2f * stand);
    surface->openness = mix(0.4f, 1.1f, surface->openness);
    surface->lift_m = 0.1f * palette->tree_height_m;
    surface->water = 0;
    surface->fetch = 0;
    const Foothold foot = {at_m, heightfield_spot(&a->ground.field, at_m.x, at_m.y),
                           surface->lift_m, true};
    return foot;
}

KERNEL_INLINE float unshaded_at(const Args *a, const Foothold *foot, Vec3 up, float lift_m) {
    const Ray ray = {globe_place(a->ground.field.radius_m, foot->at_m), a->key.toward};
    float light = march_sunlight(&a->ground.field, vec3_step(ray.origin_m, up, lift_m),
                                 ray.direction, a->key.radius, foot->blur_m);
    if (light > 0 && foot->in_woods) {
        const float tall_m = a->ground.palette.tree_height_m;
        light *=
            trace_trees(a, ray, 0.02f * tall_m, 2 * tall_m).distance_m < MARCH_MISS ? 0.15f : 1;
    }
    return light;
}

RAGGED_KERNEL(trace_dress, 700) {
    if (a->batch.surfaces[c.i].object == OBJECT_SKY) {
        return;
    }
    Surface surface = a->batch.surfaces[c.i];
    const Beam beam = a->batch.beams[c.i];
    const Ray sight = march_map_ray(&a->ground.field, beam_ray(&beam), surface.distance_m);
    const Vec3 up = globe_up(a->ground.field.radius_m, ray_at(beam_ray(&beam), surface.distance_m));
    const bool on_tree = surface.object != OBJECT_GROUND;
    const Foothold foot =
        on_tree ? tree_dress(a, &surface, sight.origin_m)
                : ground_dress(a, &surface, sight, beam_width_m(&beam, surface.distance_m),
                               surface.distance_m < trees_end_m(a, c, &beam));
    surface.normal = globe_tip(up, surface.normal);
    surface.ripple = up;
    /* Light passes some way round and through a crown. */
    const float cosine = vec3_dot(surface.normal, a->key.toward);
    surface.facing = on_tree ? saturate(0.25f + 0.65f * cosine) : surface.facing * maxf(cosine, 0);
    const Ambience ambience = ground_ambience(&a->ground, foot.spot);
    surface.bounce = vec3_scale(ambience.bounce, surface.openness);
    surface.openness *= ambience.openness;
    surface.unshaded = surface.facing > 0 ? unshaded_at(a, &foot, up, surface.lift_m) : 0;
    a->batch.surfaces[c.i] = surface;
}
