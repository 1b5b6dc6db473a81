/* The shape of one conifer. From afar it is a ragged cone. From near it is a trunk with whorls of
 * drooping boughs: each whorl is a shallow cone, out of which boughs and twigs are cut.
 * Valid as C and as CUDA. */
#pragma once
#include "math/hash.h"
#include "render/ground/march.h"

enum { CROWN_WHORLS = 22, WHORL_BOUGHS = 7 };

#define CROWN_PATCHES 9 /* along the side of a plot, on a far tree */
#define TWIGS_IN_HEIGHT 170
#define TRUNK_TAPER 0.0125f
#define TREE_TRUNK (-1.0f) /* in place of a hit's openness */

typedef struct {
    float distance_m; /* MARCH_MISS if there is none */
    Vec3 normal;
    float openness; /* from 0 deep in the woods to 1 at the tip */
    uint32_t hash;
} TreeHit;

INLINE TreeHit tree_miss(void) {
    const TreeHit miss = {MARCH_MISS, {0, 0, 1}, 0, 0};
    return miss;
}

INLINE float tree_trait(uint32_t hash, int which) {
    return (float)(int32_t)(hash >> (8 * which) & 255) * (1.0f / 255);
}

/* In plots. The ray starts from the tip. `aside` is how far it passes from the trunk, times the
 * length of its direction in plan. */
typedef struct {
    Ray ray;
    float aside;
    float taper, height; /* radius over depth, and the depth of the foot */
    uint32_t hash;
} Crown;

/* The roots of x² + y² = (taper z)². From below a cone's tip and outside it, the first goes in. */
INLINE Stretch cone_roots(Vec3 from, Vec3 d, float taper) {
    const float taper2 = taper * taper;
    const float a = d.x * d.x + d.y * d.y - taper2 * d.z * d.z;
    const float b = from.x * d.x + from.y * d.y - taper2 * from.z * d.z;
    const float c = from.x * from.x + from.y * from.y - taper2 * from.z * from.z;
    const float discriminant = b * b - a * c;
    Stretch roots = {-1, -1};
    if (discriminant > 0 && fabsf(a) > 1e-9f) {
        roots.near_m = (-b - sqrtf(discriminant)) / a;
        roots.far_m = (-b + sqrtf(discriminant)) / a;
    }
    return roots;
}

INLINE TreeHit crown_meet_far(const Crown *crown) {
    const float t = cone_roots(crown->ray.origin_m, crown->ray.direction, crown->taper).near_m;
    const Vec3 at = ray_at(crown->ray, t);
    TreeHit hit = tree_miss();
    if (t <= 0 || at.z >= 0 || at.z <= -crown->height) {
        return hit;
    }
    /* Each patch of the cone leans its own way, and one seen edge on may be a gap. */
    const float girth = -at.z * crown->taper;
    const uint32_t patch =
        hash2(hash1(crown->hash, floor_to_int(at.z * CROWN_PATCHES)),
              floor_to_int(at.x * CROWN_PATCHES), floor_to_int(at.y * CROWN_PATCHES));
    if (fabsf(crown->aside) < girth * mix(0.55f, 1.2f, tree_trait(patch, 3))) {
        const Vec3 lean =
            vec3(tree_trait(patch, 0) - 0.5f, tree_trait(patch, 1) - 0.5f, tree_trait(patch, 2));
        hit.distance_m = t;
        hit.normal = vec3_step(vec3(at.x, at.y, 0), lean, 1.2f * girth);
        hit.openness = 1 + at.z / crown->height;
        hit.hash = crown->hash;
    }
    return hit;
}

typedef struct {
    float depth, radius, droop; /* of its root under the tip, and of its rim under its root */
    uint32_t hash;
} Whorl;

/* Takes the hit if there are needles at `t`, where the ray meets the whorl's cone. */
INLINE void whorl_meet(const Crown *crown, const Whorl *whorl, float t, TreeHit *hit) {
    const Vec3 at = ray_at(crown->ray, t);
    const float out = -(at.z + whorl->depth) / whorl->droop;
    if (t <= 0 || t >= hit->distance_m || out <= 0 || out >= 1) {
        return;
    }
    const float turn =
        math_atan2(at.y, at.x) * (WHORL_BOUGHS / (2 * MATH_PI)) + tree_trait(whorl->hash, 0);
    const int sector = floor_to_int(turn);
    const uint32_t bough = hash1(whorl->hash, (sector + WHORL_BOUGHS) % WHORL_BOUGHS);
    const float along = out / mix(0.55f, 1, tree_trait(bough, 0));
    const float aside = turn - (float)sector - 0.5f;

    /* Twigs sweep outward from either side of a bough, each to its own length. */
    const float radius = out * whorl->radius / crown->height;
    const float length = out * length2(whorl->radius, whorl->droop) / crown->height;
    const float sweep = TWIGS_IN_HEIGHT * length * (1 - 0.55f * fabsf(aside));
    const uint32_t twig = hash2(bough, floor_to_int(sweep), aside < 0);
    const float reach = 0.62f * (1 - along * along * along) * mix(0.2f, 1.2f, tree_trait(twig, 0));
    const uint32_t spray = hash1(twig, floor_to_int(2 * TWIGS_IN_HEIGHT * radius * aside));
    if (fabsf(aside) > reach || tree_trait(spray, 3) < 0.16f) {
        return;
    }
    const Vec3 lean = vec3(tree_trait(spray, 0) + tree_trait(bough, 1) - 1,
                           tree_trait(spray, 1) + tree_trait(bough, 2) - 1, tree_trait(twig, 2));
    hit->distance_m = t;
    hit->normal = vec3_step(vec3(at.x, at.y, 0), lean, out * whorl->radius);
    hit->openness =
        saturate((1.25f + at.z / crown->height) * along * mix(0.6f, 1.2f, tree_trait(spray, 2)));
    hit->hash = crown->hash;
}

/* `radius` bounds it in plan. Its trunk goes on under the foot, where the ground may be lower. */
INLINE TreeHit crown_meet_near(const Crown *crown, float radius) {
    const Vec3 from = crown->ray.origin_m;
    const Vec3 d = crown->ray.direction;
    TreeHit hit = tree_miss();
    const float trunk = cone_roots(from, d, TRUNK_TAPER).near_m;
    const Vec3 bark = ray_at(crown->ray, trunk);
    if (trunk > 0 && bark.z < 0 && bark.z > -1.3f * crown->height) {
        const TreeHit on_trunk = {trunk, {bark.x, bark.y, 0}, TREE_TRUNK, crown->hash};
        hit = on_trunk;
    }

    const uint32_t habit = hash_mix(crown->hash + 1);
    const float spacing =
        crown->height * mix(0.68f, 0.92f, tree_trait(habit, 0)) / (CROWN_WHORLS + 2);
    const float sag = mix(0.2f, 0.6f, tree_trait(habit, 1));
    const float fullness = mix(0.25f, 0.75f, tree_trait(habit, 2));
    const float level2 = maxf(d.x * d.x + d.y * d.y, 1e-8f);
    const float middle = from.z - d.z * (from.x * d.x + from.y * d.y) / level2;
    const float span = fabsf(d.z) *
                       sqrtf(maxf(radius * radius * level2 - crown->aside * crown->aside, 0)) /
                       level2;
    const int first = maxi(floor_to_int((-middle - span - sag * radius) / spacing) - 1, 0);
    const int last = mini(floor_to_int((span - middle) / spacing), CROWN_WHORLS - 1);
    for (int n = first; n <= last; n++) {
        const float down = ((float)n + 1) / CROWN_WHORLS;
        const float widest = radius * down * (1 + fullness * (1 - down));
        if (crown->aside * crown->aside > widest * widest * level2) {
            continue;
        }
        Whorl whorl;
        whorl.hash = hash1(habit, n);
        whorl.depth = spacing * ((float)n + 0.3f * tree_trait(whorl.hash, 1));
        whorl.radius = widest * mix(0.78f, 1, tree_trait(whorl.hash, 2));
        whorl.droop = 1.15f * spacing + sag * whorl.radius;
        const Stretch roots =
            cone_roots(vec3(from.x, from.y, from.z + whorl.depth), d, whorl.radius / whorl.droop);
        for (int side = 0; side < 2; side++) {
            whorl_meet(crown, &whorl, side ? roots.far_m : roots.near_m, &hit);
        }
    }
    return hit;
}
