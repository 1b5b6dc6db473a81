/* What the ground looks like at a place on the quadtree. Like its height, that is its tile's own
 * drawn towards its parent's. Valid as C and as CUDA. */
#pragma once
#include "planet/albedo.h"
#include "render/orb/quadtree.h"

typedef struct {
    Vec3 albedo;
    float water;          /* the share that is open water */
    float trees_m;        /* how high they stand */
    float rise_u, rise_v; /* in metres for each unit of the face's coordinates */
    float cell_m;         /* in the middle of a face */
} GroundLook;

INLINE GroundLook look_of_tile(const Quadtree *tree, Footing at) {
    const Node *node = &tree->nodes[at.node];
    const int column = mini((int)at.x, TILE_CELLS - 1);
    const int row = mini((int)at.y, TILE_CELLS - 1);
    const float across = at.x - (float)column;
    const float down = at.y - (float)row;
    const size_t first =
        (size_t)node->slot * SLOT_SAMPLES + (size_t)((row + 1) * SLOT_SIDE + column + 1);
    const float cells = (float)level_cells(node->tile.level);
    const Slots *slots = &tree->slots;
    const float sunk = footing_sunk(tree, at);
    GroundLook look = ZEROED;
    float narrow = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const size_t i = first + (size_t)(k / 2 * SLOT_SIDE + k % 2);
        const float share = (k % 2 ? across : 1 - across) * (k / 2 ? down : 1 - down);
        const float across_m =
            slots_height_m(slots, i + 1, sunk) - slots_height_m(slots, i - 1, sunk);
        const float down_m =
            slots_height_m(slots, i + SLOT_SIDE, sunk) - slots_height_m(slots, i - SLOT_SIDE, sunk);
        look.albedo = vec3_step(look.albedo, albedo_unpack(slots->albedos[i]), share);
        look.rise_u = fmaf(0.25f * cells * share, across_m, look.rise_u);
        look.rise_v = fmaf(0.25f * cells * share, down_m, look.rise_v);
        look.trees_m = fmaf(share * TREE_STEP_M * (1 - sunk), (float)slots->trees[i], look.trees_m);
        narrow = fmaf(share * (1.0f / 255), (float)slots->wets[i], narrow);
    }
    look.cell_m = 2 * (float)tree->radius_m / cells;

    /* The shore is half a cell wide. */
    const float *depths_m = slots->depths_m + first;
    const float depth_m = bilinear(depths_m, SLOT_SIDE, across, down);
    const float deepest_m =
        maxf(maxf(depths_m[0], depths_m[1]), maxf(depths_m[SLOT_SIDE], depths_m[SLOT_SIDE + 1]));
    const float driest_m =
        minf(minf(depths_m[0], depths_m[1]), minf(depths_m[SLOT_SIDE], depths_m[SLOT_SIDE + 1]));
    const float shore_m = 0.5f * (maxf(deepest_m, 0) - minf(driest_m, 0));
    const float open = deepest_m <= 0 ? 0
                       : driest_m > 0 ? 1
                                      : saturate(0.5f + depth_m / maxf(shore_m, 1e-20f));
    look.water = mix(narrow, 1, open);
    if (look.water > 0) {
        const Vec3 bed = look.albedo;
        look.albedo = vec3_mix(vec3_mix(bed, water_albedo(bed, NARROW_WATER_M), narrow),
                               water_albedo(bed, depth_m), open);
        look.water *= 1 - water_frozen(bed);
    }
    return look;
}

INLINE GroundLook look_at(const Quadtree *tree, Footing at) {
    GroundLook sum = ZEROED;
    for (float left = 1; left > 0; at = footing_above(tree, at)) {
        const float share = left * footing_weight(tree, at);
        if (share > 0) {
            const GroundLook look = look_of_tile(tree, at);
            sum.albedo = vec3_step(sum.albedo, look.albedo, share);
            sum.water = fmaf(look.water, share, sum.water);
            sum.trees_m = fmaf(look.trees_m, share, sum.trees_m);
            sum.rise_u = fmaf(look.rise_u, share, sum.rise_u);
            sum.rise_v = fmaf(look.rise_v, share, sum.rise_v);
            sum.cell_m = fmaf(look.cell_m, share, sum.cell_m);
        }
        left -= share;
    }
    return sum;
}

/* How far the place lies under each coarser surface, in that one's cells, added up. */
INLINE float look_hollowness(const Quadtree *tree, Footing at) {
    const double height_m = footing_height_m(tree, at);
    float per_cell = (float)(level_cells(tree->nodes[at.node].tile.level) / (2 * tree->radius_m));
    float sum = 0;
    for (at = footing_above(tree, at); at.node != NO_NODE; at = footing_above(tree, at)) {
        per_cell *= 0.5f;
        sum = fmaf(maxf((float)(footing_height_m(tree, at) - height_m), 0), per_cell, sum);
    }
    return sum;
}
