/* A tile's heights give a tree only its hull. From near by, solid noise carves that into drooping
 * boughs: a ray that has met the hull goes on in short steps until it meets one, or the ground, or
 * comes out again. Valid as C and as CUDA. */
#pragma once
#include "planet/solid_noise.h"
#include "render/orb/seek.h"

#define BOUGH_M 1.5         /* across */
#define BOUGH_FLATNESS 2.2  /* its width over its thickness */
#define BOUGH_DROOP 0.1f    /* how far it rises for each metre under the hull */
#define BOUGH_STEP_M 0.22f  /* at least */
#define BOUGH_GAP_M 9.0f    /* how far under the hull the deepest gap reaches */
#define BOUGH_LOWEST_M 3.0f /* under this a tree narrows to its foot */
#define BOUGH_WIDEST_BEAM_M 1.3f

enum { BOUGH_MOST_STEPS = 24, BOUGH_MOST_TREES = 5 };

/* The place under a point, on the deepest node there. The search starts from `node`. */
INLINE Footing footing_near(const Quadtree *tree, Vec3d point_m, int node) {
    const int face = cube_face_of(point_m);
    const Vec3d parts = cube_into(face, point_m);
    node = tree->nodes[node].tile.face == face ? node : face;
    const Tile tile = tree->nodes[node].tile;
    const double half = 0.5 * level_cells(tile.level);
    Footing at = {node, (float)fmad(parts.x / parts.z + 1, half, -(double)TILE_CELLS * tile.x),
                  (float)fmad(parts.y / parts.z + 1, half, -(double)TILE_CELLS * tile.y)};
    while (at.node >= CUBE_FACES && (minf(at.x, at.y) < 0 || maxf(at.x, at.y) > TILE_CELLS)) {
        at = footing_above(tree, at);
    }
    at.x = clampf(at.x, 0, TILE_CELLS);
    at.y = clampf(at.y, 0, TILE_CELLS);
    for (int child = at.node; child != NO_NODE;) {
        const int right = 2 * at.x >= TILE_CELLS;
        const int lower = 2 * at.y >= TILE_CELLS;
        child = tree->nodes[at.node].children[2 * lower + right];
        const Footing below = {child, 2 * at.x - (float)(right * TILE_CELLS),
                               2 * at.y - (float)(lower * TILE_CELLS)};
        at = child == NO_NODE ? at : below;
    }
    return at;
}

/* The depth of the gap at a point that is `under_m` below the hull and `over_m` above the ground.
 */
INLINE float bough_gap_m(Vec3d up, double radius_m, float under_m, float over_m) {
    const Solid solid = solid_new(0, radius_m / BOUGH_M);
    const double level_m = BOUGH_FLATNESS * (double)fmaf(-BOUGH_DROOP, under_m, over_m);
    const float noise = (float)solid_noise(&solid, vec3d_scale(up, 1 + level_m / radius_m));
    return BOUGH_GAP_M *
           maxf(saturate(fmaf(-1.3f, noise, 0.42f)), 1.2f * (1 - over_m / BOUGH_LOWEST_M));
}

/* Takes a stopped ray on through one hull, as a beam `width_m` wide. Gives how far under the hull
 * it is stopped again, unless it comes out and is no longer stopped. */
INLINE float boughs_enter(Seeker *seeker, const Quadtree *tree, float width_m) {
    const float carved = smoothstep(BOUGH_WIDEST_BEAM_M, 0.4f * BOUGH_WIDEST_BEAM_M, width_m) *
                         smoothstep(0.9f, 0.3f, footing_sunk(tree, seeker->footing)) *
                         (1 - footing_sunk(tree, seeker->footing));
    const float step_m = maxf(BOUGH_STEP_M, 0.5f * width_m);
    float under_m = 0;
    bool goes_on = carved > 0;
    for (int n = 0; goes_on; n++) {
        const Vec3d at_m = vec3d_step(seeker->origin_m, seeker->direction, seeker->distance_m);
        const double radius_m = vec3d_length(at_m);
        seeker->footing = footing_near(tree, at_m, seeker->footing.node);
        under_m = (float)(footing_height_m(tree, seeker->footing) - (radius_m - tree->radius_m));
        const float over_m = footing_trees_m(tree, seeker->footing) - under_m;
        seeker->is_stopped = n == 0 || under_m >= 0;
        under_m = maxf(under_m, 0);
        goes_on = seeker->is_stopped && over_m > step_m && n < BOUGH_MOST_STEPS &&
                  under_m < carved * bough_gap_m(vec3d_scale(at_m, 1 / radius_m), tree->radius_m,
                                                 under_m, over_m);
        seeker->distance_m += goes_on ? (double)step_m : 0;
    }
    return under_m;
}

/* Takes a stopped ray through the gaps of the trees in its way, for a beam that starts so wide and
 * so spreads. Gives how far under a hull it ends. */
INLINE float boughs_thread(Seeker *seeker, const Quadtree *tree, float width_m, float spread) {
    float under_m = 0;
    bool goes_on = true;
    for (int n = 0; n < BOUGH_MOST_TREES && goes_on; n++) {
        under_m = boughs_enter(seeker, tree, fmaf(spread, (float)seeker->distance_m, width_m));
        goes_on = !seeker->is_stopped;
        if (goes_on) {
            Seeker onward = ZEROED;
            onward.origin_m = vec3d_step(seeker->origin_m, seeker->direction, seeker->distance_m);
            onward.direction = seeker->direction;
            onward.footing = seeker->footing;
            seeker_run(&onward, tree);
            seeker->distance_m += onward.distance_m;
            seeker->footing = onward.footing;
            seeker->is_stopped = onward.is_stopped;
            goes_on = seeker->is_stopped;
        }
    }
    return under_m;
}
