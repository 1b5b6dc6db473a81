/* Trees: cones that stand on a wooded heightfield, one at most in each plot of a turned lattice.
 * They are never stored. A ray walks the plots that it crosses and hashes each into its tree.
 * Valid as C and as CUDA. */
#pragma once
#include "render/ground/ground.h"
#include "render/ground/march.h"

#define TREE_PLOT 0.36f     /* the side of a plot, in heights of a tall tree */
#define TREE_BOUGHS 9       /* along the side of a plot */
#define TREE_CLEARING 12.0f /* its radius around the viewer, in plots */
#define TREE_ABOVE_SEA_M 2.0f
#define TREE_TURN_COS 0.8572f
#define TREE_TURN_SIN 0.515f

enum { TREE_MOST_PLOTS = 24 };

typedef struct {
    float distance_m; /* MARCH_MISS if there is none */
    Vec3 normal;
    float rise; /* 0 at the foot and 1 at the tip */
    uint32_t hash;
} TreeHit;

INLINE TreeHit tree_miss(void) {
    const TreeHit miss = {MARCH_MISS, {0, 0, 1}, 0, 0};
    return miss;
}

/* Onto the lattice's axes, or with a negative sense back again. */
INLINE Vec3 trees_turn(Vec3 v, float sense) {
    const float sine = sense * TREE_TURN_SIN;
    return vec3(TREE_TURN_COS * v.x + sine * v.y, TREE_TURN_COS * v.y - sine * v.x, v.z);
}

INLINE float tree_trait(uint32_t hash, int which) {
    return (float)(int32_t)(hash >> (8 * which) & 255) * (1.0f / 255);
}

/* From 0 to 1, and alike over a stand about 16 plots wide, whose border the tree's hash frays. */
INLINE float tree_stand_age(uint32_t hash, int plot_x, int plot_y) {
    const uint32_t x = ((uint32_t)plot_x + (hash >> 8 & 15)) >> 4;
    const uint32_t y = ((uint32_t)plot_y + (hash >> 16 & 15)) >> 4;
    return tree_trait((x * HASH_STEP_X ^ y * HASH_STEP_Y) * HASH_STEP_X, 3);
}

/* In plots. The ray is on the lattice's axes and starts from the cone's tip. `aside` is how far it
 * passes from the trunk, times the length of its direction in plan. */
typedef struct {
    Ray ray;
    float aside;
    float taper, height; /* radius over depth, and the depth of the foot */
    uint32_t hash;
} Crown;

INLINE TreeHit crown_meet(const Crown *crown) {
    /* x² + y² = (taper z)² below the tip; of its roots, the one where the ray goes in. */
    const Vec3 from = crown->ray.origin_m;
    const Vec3 d = crown->ray.direction;
    const float taper2 = crown->taper * crown->taper;
    const float a = d.x * d.x + d.y * d.y - taper2 * d.z * d.z;
    const float b = from.x * d.x + from.y * d.y - taper2 * from.z * d.z;
    const float c = from.x * from.x + from.y * from.y - taper2 * from.z * from.z;
    const float discriminant = b * b - a * c;
    TreeHit hit = tree_miss();
    if (discriminant <= 0 || fabsf(a) < 1e-9f) {
        return hit;
    }
    const float t = (-b - sqrtf(discriminant)) / a;
    const Vec3 at = ray_at(crown->ray, t);
    if (t <= 0 || at.z >= 0 || at.z <= -crown->height) {
        return hit;
    }
    /* Boughs: each patch of the cone leans its own way, and one seen edge on may be a gap. */
    const float girth = -at.z * crown->taper;
    const uint32_t bough =
        hash2(hash1(crown->hash, floor_to_int(at.z * TREE_BOUGHS)),
              floor_to_int(at.x * TREE_BOUGHS), floor_to_int(at.y * TREE_BOUGHS));
    if (fabsf(crown->aside) < girth * mix(0.55f, 1.2f, tree_trait(bough, 3))) {
        const Vec3 lean =
            vec3(tree_trait(bough, 0) - 0.5f, tree_trait(bough, 1) - 0.5f, tree_trait(bough, 2));
        hit.distance_m = t;
        hit.normal = vec3_step(vec3(at.x, at.y, 0), lean, 1.2f * girth);
        hit.rise = 1 + at.z / crown->height;
        hit.hash = crown->hash;
    }
    return hit;
}

/* Meets the tree of one plot. The ray is on the lattice's axes; it and the hit count in plots. */
INLINE TreeHit tree_meet(const Ground *ground, Ray ray, int plot_x, int plot_y) {
    const float plot_m = TREE_PLOT * ground->palette.tree_height_m;
    const uint32_t hash = hash2(0x7ee5u, plot_x, plot_y);
    const float size = tree_trait(hash, 0);
    const float radius = mix(0.36f, 0.56f, size);
    const float play = 1.5f - 2 * radius;
    const Vec3 foot = vec3((float)plot_x + 0.5f + play * (tree_trait(hash, 1) - 0.5f),
                           (float)plot_y + 0.5f + play * (tree_trait(hash, 2) - 0.5f), 0);
    const Vec3 d = ray.direction;
    const Vec3 from = vec3_sub(ray.origin_m, foot);
    const float aside = from.x * d.y - from.y * d.x;
    if (aside * aside > radius * radius * (d.x * d.x + d.y * d.y)) {
        return tree_miss();
    }
    Vec3 foot_m = vec3_scale(trees_turn(foot, -1), plot_m);
    const Spot spot = heightfield_spot(&ground->field, foot_m.x, foot_m.y);
    const float woods = material_woods(ground_level(ground, spot, COVER_FOREST));
    if (woods <= tree_trait(hash, 3)) {
        return tree_miss();
    }
    foot_m.z = heightfield_height(&ground->field, spot);
    if (foot_m.z < ground->palette.sea_m + TREE_ABOVE_SEA_M) {
        return tree_miss();
    }
    const float age = mix(0.4f, 1, tree_stand_age(hash, plot_x, plot_y));
    const float height = mix(0.5f, 1, size) * mix(0.6f, 1, woods * age) / TREE_PLOT;
    const Vec3 to_viewer =
        vec3_scale(vec3_sub(ground->viewer_m, foot_m), 1 / (TREE_CLEARING * plot_m));
    const float standing = height * saturate((vec3_dot(to_viewer, to_viewer) - 1) * 0.4f);
    const Crown crown = {{vec3(from.x, from.y, from.z - (foot_m.z / plot_m + standing)), d},
                         aside,
                         radius / height,
                         standing,
                         hash};
    return crown_meet(&crown);
}

/* How far a search gets in any direction. */
INLINE float trees_reach_m(const Ground *ground) {
    return TREE_MOST_PLOTS / MATH_SQRT2 * TREE_PLOT * ground->palette.tree_height_m;
}

/* The first tree within `length_m` of the ray's origin, as far as TREE_MOST_PLOTS reach. */
INLINE TreeHit trees_hit(const Ground *ground, Ray ray, float length_m) {
    const float plot_m = TREE_PLOT * ground->palette.tree_height_m;
    ray.origin_m = vec3_scale(trees_turn(ray.origin_m, 1), 1 / plot_m);
    ray.direction = trees_turn(ray.direction, 1);
    int x = floor_to_int(ray.origin_m.x);
    int y = floor_to_int(ray.origin_m.y);
    const int step_x = ray.direction.x > 0 ? 1 : -1;
    const int step_y = ray.direction.y > 0 ? 1 : -1;
    const float stride_x = 1 / maxf(fabsf(ray.direction.x), 1e-9f);
    const float stride_y = 1 / maxf(fabsf(ray.direction.y), 1e-9f);
    float leave_x = fabsf((float)(x + (step_x > 0)) - ray.origin_m.x) * stride_x;
    float leave_y = fabsf((float)(y + (step_y > 0)) - ray.origin_m.y) * stride_y;
    for (int n = 0; n < TREE_MOST_PLOTS; n++) {
        TreeHit hit = tree_meet(ground, ray, x, y);
        if (hit.distance_m < MARCH_MISS && hit.distance_m * plot_m < length_m) {
            hit.distance_m *= plot_m;
            hit.normal = vec3_unit(trees_turn(hit.normal, -1));
            return hit;
        }
        if (minf(leave_x, leave_y) * plot_m > length_m) {
            break;
        }
        const bool along_x = leave_x < leave_y;
        x += along_x ? step_x : 0;
        y += along_x ? 0 : step_y;
        leave_x += along_x ? stride_x : 0;
        leave_y += along_x ? 0 : stride_y;
    }
    return tree_miss();
}
