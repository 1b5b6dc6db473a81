/* Finds the network's nodes round a place. A CPU keeps the blocks that it has made for the next
 * sites, and a GPU's thread only the two that it is working on. Only kernels include this. */
#pragma once
#include "device/pack.h"
#include "planet/erosion/refine.h"
#include "planet/erosion/rivers.h"

// clang-format off
#if defined(__CUDACC__)
#define EACH_OF_FOUR(k) for (int k = 0; k < 4; k++)
#else
#define EACH_OF_FOUR(k) _Pragma("omp simd simdlen(4)") for (int(k) = 0; (k) < 4; (k)++)
#endif
// clang-format on

/* Of the even levels, and as many of the odd, so that no block displaces its parent. */
enum { KEPT_BLOCKS = PACK == 1 ? 1 : 128 };

/* In cells of level 0, from the first node of a face whose neighbours are laid flat. */
typedef struct {
    int face;
    double x, y;
} Spot;

/* The nodes of a level round one cell of the level above. Their heights and links are repeated in
 * rows, which vectorise. */
typedef struct {
    Node nodes[BLOCK_NODES];
    float bed_m[BLOCK_NODES], dx[BLOCK_NODES], dy[BLOCK_NODES];
} Block;

/* The 4 × 4 nodes round a spot, which lies `x` and `y` past the second of each row and column. */
typedef struct {
    const Block *block;
    int first, level;
    double x, y;
} Vicinity;

typedef struct {
    int32_t face_and_level, x, y;
} BlockKey;

typedef struct {
    BlockKey root_key, keys[2][KEPT_BLOCKS];
    float ground_m[16], change_m[16], lake_m[16]; /* of the root's basins */
    Block root, blocks[2][KEPT_BLOCKS];
} Blocks;

KERNEL_INLINE void blocks_clear(Blocks *blocks) {
    const BlockKey none = {-1, 0, 0};
    blocks->root_key = none;
    for (int slot = 0; slot < KEPT_BLOCKS; slot++) {
        blocks->keys[0][slot] = none;
        blocks->keys[1][slot] = none;
    }
}

KERNEL_INLINE bool keys_match(BlockKey a, BlockKey b) {
    return ((a.face_and_level ^ b.face_and_level) | (a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

KERNEL_INLINE void block_index(Block *block, int i) {
    const Node *node = &block->nodes[i];
    const int goes_on = node->link != LINK_OUTLET;
    block->bed_m[i] = node->bed_m;
    block->dx[i] = (float)(goes_on * link_dx(link_turned(node->link, 0)));
    block->dy[i] = (float)(goes_on * link_dy(link_turned(node->link, 0)));
}

/* Beyond a corner of the cube there is no cell, and the nearest one across an edge stands in. */
KERNEL_FUNCTION void root_load(Blocks *blocks, const Rivers *rivers, int face, int x, int y) {
    const int side = rivers->side;
    for (int n = 0; n < 16; n++) {
        const int column = x - 1 + n % 4;
        const Unfolded cell = cube_unfold(side, face, column, y - 1 + n / 4);
        const int i =
            cell.i >= 0 ? cell.i : cube_unfold(side, face, column, clampi(y, 0, side - 1)).i;
        Node *node = &blocks->root.nodes[n / 4 * BLOCK_SIDE + n % 4];
        *node = rivers->nodes[i];
        node->link = (uint8_t)(cell.i < 0 || node->link == LINK_OUTLET
                                   ? (int)LINK_OUTLET
                                   : link_turned(node->link, -2 * cell.turns));
        for (int k = 0; k < 2; k++) {
            node->stretch[k] = (int16_t)(cell.turns & 1 ? -node->stretch[k] : node->stretch[k]);
        }
        block_index(&blocks->root, n / 4 * BLOCK_SIDE + n % 4);
        blocks->ground_m[n] = rivers->basins[i].ground_m;
        blocks->change_m[n] = rivers->basins[i].change_m;
        blocks->lake_m[n] = rivers->basins[i].lake_m;
    }
}

KERNEL_INLINE Vicinity vicinity_of_root(Blocks *blocks, const Rivers *rivers, Spot spot) {
    const double x = floor(spot.x);
    const double y = floor(spot.y);
    const BlockKey key = {spot.face, (int32_t)x, (int32_t)y};
    if (!keys_match(blocks->root_key, key)) {
        blocks->root_key = key;
        root_load(blocks, rivers, spot.face, key.x, key.y);
    }
    const Vicinity vicinity = {&blocks->root, 0, 0, spot.x - x, spot.y - y};
    return vicinity;
}

KERNEL_INLINE const Node *vicinity_node(const Vicinity *vicinity, int column, int row) {
    return &vicinity->block->nodes[vicinity->first + row * BLOCK_SIDE + column];
}

/* Points at the block that would hold a level's nodes round the spot. False if it holds others,
 * unless it is given their parents to make them from. */
KERNEL_INLINE bool vicinity_find(Vicinity *vicinity, Blocks *blocks, Spot spot, int level,
                                 const Node *parents, const Grade *grades) {
    const double cells = 1 << level;
    const double x = floor(spot.x * cells);
    const double y = floor(spot.y * cells);
    const BlockKey key = {8 * level + spot.face, (int32_t)x >> 1, (int32_t)y >> 1};
    const uint32_t slot =
        ((uint32_t)key.x + 37 * (uint32_t)key.y + 11 * (uint32_t)level) % KEPT_BLOCKS;
    Block *block = &blocks->blocks[level & 1][slot];
    if (!keys_match(blocks->keys[level & 1][slot], key)) {
        if (!parents) {
            return false;
        }
        blocks->keys[level & 1][slot] = key;
        nodes_refine(block->nodes, parents, &grades[level]);
        for (int i = 0; i < BLOCK_NODES; i++) {
            block_index(block, i);
        }
    }
    const Vicinity found = {block, ((int32_t)y & 1) * BLOCK_SIDE + ((int32_t)x & 1), level,
                            fmad(spot.x, cells, -x), fmad(spot.y, cells, -y)};
    *vicinity = found;
    return true;
}

/* Moves down to that level, by way of the finest block that has been kept. */
KERNEL_INLINE void vicinity_descend(Vicinity *vicinity, Blocks *blocks, Spot spot, int level,
                                    const Grade *grades) {
    int kept = level;
    while (kept > vicinity->level && !vicinity_find(vicinity, blocks, spot, kept, NULL, grades)) {
        kept--;
    }
    while (vicinity->level < level) {
        vicinity_find(vicinity, blocks, spot, vicinity->level + 1, vicinity_node(vicinity, 0, 0),
                      grades);
    }
}

typedef struct {
    double along; /* from 0 to 1 between a link's ends */
    double away;  /* in cells */
} Approach;

/* Of a place, given as the vicinity's own is, to the link that leaves one of its nodes. */
KERNEL_INLINE Approach vicinity_approach(const Vicinity *vicinity, int column, int row, double x,
                                         double y) {
    const int i = vicinity->first + row * BLOCK_SIDE + column;
    const double dx = (double)vicinity->block->dx[i];
    const double dy = (double)vicinity->block->dy[i];
    x -= column - 1;
    y -= row - 1;
    const double along = saturated(fmad(x, dx, y * dy) * fmad(-0.5, fabs(dx * dy), 1));
    x = fmad(-along, dx, x);
    y = fmad(-along, dy, y);
    const Approach approach = {along, sqrt(fmad(x, x, y * y))};
    return approach;
}

/* The square of the distance to each node's link, in cells. */
KERNEL_INLINE void vicinity_measure(const Vicinity *vicinity, float away2[4][4]) {
    const float *dx = vicinity->block->dx + vicinity->first;
    const float *dy = vicinity->block->dy + vicinity->first;
    const float first_x = (float)vicinity->x + 1;
    const float first_y = (float)vicinity->y + 1;
    UNROLL
    for (int row = 0; row < 4; row++) {
        EACH_OF_FOUR (column) {
            const int i = row * BLOCK_SIDE + column;
            const float x = first_x - (float)column;
            const float y = first_y - (float)row;
            const float along =
                saturate(fmaf(x, dx[i], y * dy[i]) * fmaf(-0.5f, fabsf(dx[i] * dy[i]), 1));
            const float off_x = fmaf(-along, dx[i], x);
            const float off_y = fmaf(-along, dy[i], y);
            away2[row][column] = fmaf(off_x, off_x, off_y * off_y);
        }
    }
}

/* The distance to the nearest link. Floats choose it, and doubles measure it. */
KERNEL_INLINE double vicinity_away(const Vicinity *vicinity) {
    float away2[4][4];
    int32_t keys[4];
    vicinity_measure(vicinity, away2);
    EACH_OF_FOUR (column) {
        keys[column] = INT32_MAX;
        UNROLL
        for (int row = 0; row < 4; row++) {
            keys[column] = mini(keys[column], (int32_t)(float_bits(away2[row][column]) & ~15u) +
                                                  4 * row + column);
        }
    }
    const int nearest = mini(mini(keys[0], keys[1]), mini(keys[2], keys[3])) & 15;
    return vicinity_approach(vicinity, nearest % 4, nearest / 4, vicinity->x, vicinity->y).away;
}
