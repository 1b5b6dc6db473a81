/* Trees stand on a wooded heightfield, one at most in each plot of a turned lattice. They are never
 * stored. A ray walks the plots that it crosses and hashes each into its tree.
 * Valid as C and as CUDA. */
#pragma once
#include "render/ground/crown.h"
#include "render/ground/ground.h"

#define TREE_PLOT 0.36f        /* the side of a plot, in heights of a tall tree */
#define TREE_CLEARING 1.1f     /* its radius around the viewer, in plots */
#define TREE_NEAR_SPREAD 1.12f /* a crown of boughs is wider than the cone that stands for it */
#define TREE_ABOVE_SEA_M 2.0f
#define TREE_TURN_COS 0.8572f
#define TREE_TURN_SIN 0.515f

/* Onto the lattice's axes, or with a negative sense back again. */
INLINE Vec3 trees_turn(Vec3 v, float sense) {
    const float sine = sense * TREE_TURN_SIN;
    return vec3(TREE_TURN_COS * v.x + sine * v.y, TREE_TURN_COS * v.y - sine * v.x, v.z);
}

/* From 0 to 1, and alike over a stand about 16 plots wide, whose border the tree's hash frays. */
INLINE float tree_stand_age(uint32_t hash, int plot_x, int plot_y) {
    const uint32_t x = ((uint32_t)plot_x + (hash >> 8 & 15)) >> 4;
    const uint32_t y = ((uint32_t)plot_y + (hash >> 16 & 15)) >> 4;
    return tree_trait((x * HASH_STEP_X ^ y * HASH_STEP_Y) * HASH_STEP_X, 3);
}

/* How much of a tree stands: none if it would touch the viewer, or overhang a diorama. */
INLINE float tree_standing(const Ground *ground, Vec3 foot_m, float plot_m) {
    const Vec3 corner_m = grid_place(ground->field.grid, 0, 0, 0);
    if (ground->field.alone &&
        maxf(fabsf(foot_m.x) + corner_m.x, fabsf(foot_m.y) - corner_m.y) > -0.7f * plot_m) {
        return 0;
    }
    Vec3 away = vec3_scale(vec3_sub(ground->viewer_m, foot_m), 1 / (TREE_CLEARING * plot_m));
    away.z = maxf(away.z - 0.8f / (TREE_PLOT * TREE_CLEARING), 0);
    return saturate(0.5f * (vec3_dot(away, away) - 1));
}

/* Meets the tree of one plot. The ray is on the lattice's axes; it and the hit count in plots. */
INLINE TreeHit tree_meet(const Ground *ground, Ray ray, int plot_x, int plot_y, bool is_near,
                         float densest) {
    const float plot_m = TREE_PLOT * ground->palette.tree_height_m;
    const uint32_t hash = hash2(0x7ee5u, plot_x, plot_y);
    const float size = tree_trait(hash, 0);
    const float radius = mix(0.36f, 0.56f, size);
    const float bound = is_near ? TREE_NEAR_SPREAD * radius : radius;
    const float play = 1.5f - 2 * radius;
    const Vec3 foot = vec3((float)plot_x + 0.5f + play * (tree_trait(hash, 1) - 0.5f),
                           (float)plot_y + 0.5f + play * (tree_trait(hash, 2) - 0.5f), 0);
    const Vec3 d = ray.direction;
    const Vec3 from = vec3_sub(ray.origin_m, foot);
    const float aside = from.x * d.y - from.y * d.x;
    if (densest <= tree_trait(hash, 3) || aside * aside > bound * bound * (d.x * d.x + d.y * d.y)) {
        return tree_miss();
    }
    Vec3 foot_m = vec3_scale(trees_turn(foot, -1), plot_m);
    const Spot spot = heightfield_spot(&ground->field, foot_m.x, foot_m.y);
    foot_m.z = heightfield_height(&ground->field, spot);

    /* Most rays pass over the shoulder of the tallest tree that could stand here. */
    const float level2 = maxf(d.x * d.x + d.y * d.y, 1e-8f);
    const float passing = from.z - foot_m.z / plot_m - d.z * (from.x * d.x + from.y * d.y) / level2;
    const float tallest = mix(0.5f, 1, size) / TREE_PLOT;
    const float level = sqrtf(level2);
    const float shoulder = is_near ? tallest : tallest * (1 - fabsf(aside) / (level * bound));
    if (passing - fabsf(d.z) * bound / level > shoulder) {
        return tree_miss();
    }
    const float woods = material_woods(ground_level(ground, spot, COVER_FOREST));
    if (woods <= tree_trait(hash, 3)) {
        return tree_miss();
    }
    const float standing = tree_standing(ground, foot_m, plot_m);
    if (foot_m.z < ground->palette.sea_m + TREE_ABOVE_SEA_M * ground->unit_m || standing < 0.01f) {
        return tree_miss();
    }
    const float age = mix(0.4f, 1, tree_stand_age(hash, plot_x, plot_y));
    const float height = tallest * mix(0.6f, 1, woods * age);
    const Crown crown = {
        {vec3(from.x, from.y, from.z - (foot_m.z / plot_m + standing * height)), d},
        aside,
        radius / height,
        standing * height,
        hash};
    if (!is_near) {
        return crown_meet_far(&crown);
    }
    const TreeHit hit = crown_meet_near(&crown, standing * bound);
    const bool is_afloat = hit.distance_m < MARCH_MISS &&
                           stream_at(&ground->waters, ground->field.grid, spot).ashore_m < 0;
    return is_afloat ? tree_miss() : hit;
}

/* No less than the share of trees in any plot that a walk over this patch can try. */
INLINE float trees_densest(const Ground *ground, Corners patch) {
    const Grid grid = ground->field.grid;
    const int x = patch.nw % grid.width;
    const int y = patch.nw / grid.width;
    if (grid_cell_least_m(grid) < 2 * TREE_PLOT * ground->palette.tree_height_m || x < 1 || y < 1 ||
        x > grid.width - 3 || y > grid.height - 3) {
        return 1;
    }
    int most = 0;
    UNROLL
    for (int n = 0; n < 16; n++) {
        most = maxi(
            most,
            ground->cover[patch.nw + (n / 4 - 1) * grid.width + n % 4 - 1].levels[COVER_FOREST]);
    }
    return material_woods((float)(most + 1) / 255);
}

typedef struct {
    TreeHit hit;
    float walked_m; /* to the end of the last plot, which may be past what was asked */
    int plots;      /* that are left */
} Walk;

/* Seeks the first tree along a ray in map space, in the plots that it crosses within `length_m`.
 * A near tree is met where it leans out of its plot too: the ray then walks the squares between
 * the plots' middles, and tries those at their corners. The woods there are no denser than
 * `densest`. */
INLINE Walk trees_walk(const Ground *ground, Ray ray, float length_m, int most_plots, bool is_near,
                       float densest) {
    const float plot_m = TREE_PLOT * ground->palette.tree_height_m;
    ray.origin_m = vec3_scale(trees_turn(ray.origin_m, 1), 1 / plot_m);
    ray.direction = trees_turn(ray.direction, 1);
    const Vec3 start = vec3_sub(ray.origin_m, vec3_all(is_near ? 0.5f : 0));
    int x = floor_to_int(start.x);
    int y = floor_to_int(start.y);
    const int step_x = ray.direction.x > 0 ? 1 : -1;
    const int step_y = ray.direction.y > 0 ? 1 : -1;
    const float stride_x = 1 / maxf(fabsf(ray.direction.x), 1e-9f);
    const float stride_y = 1 / maxf(fabsf(ray.direction.y), 1e-9f);
    float leave_x = fabsf((float)(x + (step_x > 0)) - start.x) * stride_x;
    float leave_y = fabsf((float)(y + (step_y > 0)) - start.y) * stride_y;
    Walk walk = {tree_miss(), 0, most_plots};
    uint32_t fresh = is_near ? 15 : 1; /* a bit for each corner that has not been tried */
    while (walk.plots > 0 && walk.walked_m < minf(length_m, walk.hit.distance_m)) {
        for (int n = 0; fresh; n++, fresh >>= 1) {
            if (fresh & 1) {
                TreeHit hit = tree_meet(ground, ray, x + n % 2, y + n / 2, is_near, densest);
                hit.distance_m *= hit.distance_m < MARCH_MISS ? plot_m : 1;
                walk.hit = hit.distance_m < walk.hit.distance_m ? hit : walk.hit;
            }
        }
        walk.walked_m = minf(leave_x, leave_y) * plot_m;
        walk.plots--;
        const bool along_x = leave_x < leave_y;
        x += along_x ? step_x : 0;
        y += along_x ? 0 : step_y;
        leave_x += along_x ? stride_x : 0;
        leave_y += along_x ? 0 : stride_y;
        fresh = !is_near ? 1 : along_x ? (step_x > 0 ? 10 : 5) : step_y > 0 ? 12 : 3;
    }
    return walk;
}

/* How far along a beam trees have their boughs, and how far they are drawn at all. */
typedef struct {
    float near_m, end_m;
} TreeRange;

/* Each change is spread over the samples by `chance`. */
INLINE TreeRange trees_range(const Ground *ground, float width_m, float spread, float chance) {
    const float tall_m = ground->has_woods ? ground->palette.tree_height_m : 0;
    const TreeRange range = {(mix(0.012f, 0.026f, chance) * tall_m - width_m) / spread,
                             (mix(0.2f, 0.5f, chance) * tall_m - width_m) / spread};
    return range;
}
