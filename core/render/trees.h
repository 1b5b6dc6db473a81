/* Trees: cones that stand on a wooded heightfield, one at most in each plot of a turned lattice.
 * They are never stored. A ray walks the plots that it crosses and hashes each into its tree.
 * Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "render/ground.h"
#include "render/march.h"

#define TREE_PLOT 0.36f     /* the side of a plot, in heights of a tall tree */
#define TREE_BOUGHS 9       /* along the side of a plot */
#define TREE_CLEARING 12.0f /* its radius around the viewer, in plots */
#define TREE_TURN_COS 0.8572f
#define TREE_TURN_SIN 0.515f

enum { TREE_MOST_PLOTS = 24 };

typedef struct {
    float distance_m; /* MARCH_MISS if there is none */
    Vec3 normal;
    float rise; /* 0 at the foot and 1 at the tip */
    float stand;
    uint32_t hash;
} TreeHit;

INLINE TreeHit tree_miss(void) {
    const TreeHit miss = {MARCH_MISS, {0, 0, 1}, 0, 0, 0};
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

/* Neighbours are alike: this varies from stand to stand, around 0. */
INLINE float tree_stand(int plot_x, int plot_y) {
    return noise_perlin(3, (float)plot_x * (1.0f / 19), (float)plot_y * (1.0f / 19));
}

/* Meets the tree of one plot. `ray` is on the lattice's axes, and counts in plots. */
INLINE TreeHit tree_meet(const Ground *ground, Ray ray, int plot_x, int plot_y) {
    const float plot_m = TREE_PLOT * ground->palette.tree_height_m;
    TreeHit hit = tree_miss();
    hit.hash = hash2(0x7ee5u, plot_x, plot_y);
    const float size = tree_trait(hit.hash, 0);
    const float radius = mix(0.36f, 0.56f, size);
    const float play = 1.5f - 2 * radius;
    const Vec3 foot = vec3((float)plot_x + 0.5f + play * (tree_trait(hit.hash, 1) - 0.5f),
                           (float)plot_y + 0.5f + play * (tree_trait(hit.hash, 2) - 0.5f), 0);
    const Vec3 d = ray.direction;
    Vec3 from = vec3_sub(ray.origin_m, foot);
    const float level2 = d.x * d.x + d.y * d.y;
    const float aside = from.x * d.y - from.y * d.x;
    if (aside * aside > radius * radius * level2) {
        return hit;
    }
    Vec3 foot_m = vec3_scale(trees_turn(foot, -1), plot_m);
    const Spot spot = heightfield_spot(&ground->field, foot_m.x, foot_m.y);
    const float woods = material_woods(ground_level(ground, spot, COVER_FOREST));
    if (woods <= tree_trait(hit.hash, 3)) {
        return hit;
    }
    hit.stand = tree_stand(plot_x, plot_y);
    const float age = saturate(0.7f + hit.stand);
    foot_m.z = heightfield_height(&ground->field, spot);
    const float room = smoothstep(TREE_CLEARING, 2 * TREE_CLEARING,
                                  vec3_length(vec3_sub(foot_m, ground->viewer_m)) / plot_m);
    const float height = mix(0.5f, 1, size) * mix(0.6f, 1, woods * age) / TREE_PLOT;
    from.z -= foot_m.z / plot_m + height * room;
    /* x² + y² = (k z)² below the tip; of its roots, the one where the ray goes in. */
    const float k2 = radius * radius / (height * height);
    const float qa = level2 - k2 * d.z * d.z;
    const float qb = from.x * d.x + from.y * d.y - k2 * from.z * d.z;
    const float qc = from.x * from.x + from.y * from.y - k2 * from.z * from.z;
    const float discriminant = qb * qb - qa * qc;
    if (discriminant <= 0 || fabsf(qa) < 1e-9f) {
        return hit;
    }
    const float t = (-qb - sqrtf(discriminant)) / qa;
    const Vec3 at = vec3_step(from, d, t);
    if (t <= 0 || at.z >= 0 || at.z <= -height * room) {
        return hit;
    }
    /* Boughs: each patch of the cone leans its own way, and one seen edge on may be a gap. */
    const float girth = -at.z * radius / height;
    const uint32_t bough =
        hash2(hash1(hit.hash, floor_to_int(at.z * TREE_BOUGHS)), floor_to_int(at.x * TREE_BOUGHS),
              floor_to_int(at.y * TREE_BOUGHS));
    const Vec3 lean =
        vec3(tree_trait(bough, 0) - 0.5f, tree_trait(bough, 1) - 0.5f, tree_trait(bough, 2));
    if (fabsf(aside) < girth * mix(0.55f, 1.2f, tree_trait(bough, 3))) {
        hit.distance_m = t * plot_m;
        hit.normal = vec3_step(vec3(at.x, at.y, 0), lean, 1.2f * girth);
        hit.rise = 1 + at.z / height;
    }
    return hit;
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
    TreeHit hit = tree_miss();
    for (int n = 0; n < TREE_MOST_PLOTS; n++) {
        hit = tree_meet(ground, ray, x, y);
        if (hit.distance_m < length_m) {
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
    hit.distance_m = MARCH_MISS;
    return hit;
}
