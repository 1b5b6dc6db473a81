/* The tiles through which one shot sees a planet, as kernels know them. Valid as C and as CUDA.
 *
 * A tile's surface is its parent's, drawn towards its own samples by a weight that falls to 0 where
 * the tiles of its level end. So the ground is one unbroken sheet, and a tile that comes or goes
 * changes nothing at that moment. */
#pragma once
#include "planet/cube.h"

#include <stddef.h>

/* Pictures go deeper than exported tiles, to 3 mm on the Earth. */
enum { QUADTREE_DEEPEST = 26 };

/* A slot holds a tile with a border of one sample. */
enum { SLOT_SIDE = TILE_SAMPLES + 2, SLOT_SAMPLES = SLOT_SIDE * SLOT_SIDE };
enum { SHEET_SAMPLES = TILE_SAMPLES * TILE_SAMPLES };

/* The highest sample of each block of 4 × 4 cells, and then of each of 16 × 16. */
enum { FINE_PEAKS = 16 * 16, COARSE_PEAKS = 4 * 4, NODE_PEAKS = FINE_PEAKS + COARSE_PEAKS };

enum { NO_NODE = -1 };

#define TREE_STEP_M (1.0f / 256)

/* Tiles as the planet gave them, whatever the view. */
typedef struct {
    double *anchors_m; /* by slot */
    float *heights_m;  /* of the ground, its trees or its water, over the anchor */
    uint16_t *trees;   /* their part of that, in steps of TREE_STEP_M */
    float *depths_m;   /* of the water, and a little under 0 on dry land */
    uint32_t *albedos; /* of the dry ground; see albedo_pack */
    uint8_t *wets;     /* the share of water too narrow to show, in 255ths */
} Slots;

typedef struct {
    Tile tile;
    int32_t parent, slot;
    int32_t children[4]; /* by 2 × row + column */
    float weights[9];    /* at its corners, the middles of its sides and its centre, by rows */
    float sunk[9];       /* there, the share of their height that trees have lost */
} Node;

/* Nodes 0 to 5 are the faces, and each level follows the one above. */
typedef struct {
    double radius_m;
    Slots slots;
    Node *nodes;
    float *sheets_m; /* by node: its surface, over its slot's anchor */
    float *peaks_m;  /* of that */
    double *tops_m;  /* by node: the highest point of it and of all under it */
} Quadtree;

/* Ten bits of each channel's square root. */
INLINE uint32_t albedo_pack(Vec3 albedo) {
    return (uint32_t)(int32_t)fmaf(sqrtf(saturate(albedo.x)), 1023, 0.5f) << 20 |
           (uint32_t)(int32_t)fmaf(sqrtf(saturate(albedo.y)), 1023, 0.5f) << 10 |
           (uint32_t)(int32_t)fmaf(sqrtf(saturate(albedo.z)), 1023, 0.5f);
}

INLINE Vec3 albedo_unpack(uint32_t packed) {
    const Vec3 root = vec3((float)(int32_t)(packed >> 20), (float)(int32_t)(packed >> 10 & 1023),
                           (float)(int32_t)(packed & 1023));
    return vec3_scale(vec3_mul(root, root), 1.0f / (1023 * 1023));
}

/* A place on a node, in cells from its top left corner. */
typedef struct {
    int32_t node;
    float x, y;
} Footing;

/* The same place on its parent, which may be NO_NODE. */
INLINE Footing footing_above(const Quadtree *tree, Footing at) {
    const Node *node = &tree->nodes[at.node];
    const Footing above = {node->parent, 0.5f * (at.x + (float)(TILE_CELLS * (node->tile.x & 1))),
                           0.5f * (at.y + (float)(TILE_CELLS * (node->tile.y & 1)))};
    return above;
}

/* Between the four values at `corner`, in rows of that length. */
INLINE float bilinear(const float *corner, int row, float across, float down) {
    return mix(mix(corner[0], corner[1], across), mix(corner[row], corner[row + 1], across), down);
}

/* Between a node's nine places. */
INLINE float footing_between(const float nine[9], Footing at) {
    const int column = 2 * at.x >= TILE_CELLS;
    const int row = 2 * at.y >= TILE_CELLS;
    return bilinear(nine + (3 * row + column), 3, at.x * (2.0f / TILE_CELLS) - (float)column,
                    at.y * (2.0f / TILE_CELLS) - (float)row);
}

INLINE float footing_weight(const Quadtree *tree, Footing at) {
    return footing_between(tree->nodes[at.node].weights, at);
}

INLINE float footing_sunk(const Quadtree *tree, Footing at) {
    return footing_between(tree->nodes[at.node].sunk, at);
}

/* Of one of the slots' samples, whose trees have sunk so far. */
INLINE float slots_height_m(const Slots *slots, size_t i, float sunk) {
    return sunk > 0 ? fmaf(-TREE_STEP_M * sunk, (float)slots->trees[i], slots->heights_m[i])
                    : slots->heights_m[i];
}

/* How high the trees stand there. Like the sheet, that is drawn towards the parent's. */
INLINE float footing_trees_m(const Quadtree *tree, Footing at) {
    float sum_m = 0;
    for (float left = 1; left > 0; at = footing_above(tree, at)) {
        const int column = mini((int)at.x, TILE_CELLS - 1);
        const int row = mini((int)at.y, TILE_CELLS - 1);
        const uint16_t *first = tree->slots.trees +
                                (size_t)tree->nodes[at.node].slot * SLOT_SAMPLES +
                                ((row + 1) * SLOT_SIDE + column + 1);
        const float four[4] = {(float)first[0], (float)first[1], (float)first[SLOT_SIDE],
                               (float)first[SLOT_SIDE + 1]};
        const float share = left * footing_weight(tree, at);
        sum_m = fmaf(share * TREE_STEP_M * (1 - footing_sunk(tree, at)),
                     bilinear(four, 2, at.x - (float)column, at.y - (float)row), sum_m);
        left -= share;
    }
    return sum_m;
}

INLINE const float *node_sheet(const Quadtree *tree, int node) {
    return tree->sheets_m + (size_t)node * SHEET_SAMPLES;
}

INLINE double node_anchor_m(const Quadtree *tree, int node) {
    return tree->slots.anchors_m[tree->nodes[node].slot];
}

INLINE double footing_height_m(const Quadtree *tree, Footing at) {
    const int column = mini((int)at.x, TILE_CELLS - 1);
    const int row = mini((int)at.y, TILE_CELLS - 1);
    return node_anchor_m(tree, at.node) +
           (double)bilinear(node_sheet(tree, at.node) + (row * TILE_SAMPLES + column), TILE_SAMPLES,
                            at.x - (float)column, at.y - (float)row);
}
