/* The network's nodes round a place, and how far it lies from their links. Only kernels include
 * this. */
#pragma once
#include "planet/erosion/blocks.h"

// clang-format off
#if defined(__CUDACC__)
#define EACH_OF_FOUR(k) for (int k = 0; k < 4; k++)
#else
#define EACH_OF_FOUR(k) _Pragma("omp simd simdlen(4)") for (int(k) = 0; (k) < 4; (k)++)
#endif
// clang-format on

/* The 4 × 4 nodes round a spot, which lies `x` and `y` past the second of each row and column. */
typedef struct {
    const Block *block;
    int first;
    double x, y;
} Vicinity;

KERNEL_INLINE Vicinity vicinity_at(const Blocks *blocks, Spot spot, int level) {
    const double cells = 1 << level;
    const double x = floor(spot.x * cells);
    const double y = floor(spot.y * cells);
    const Vicinity vicinity = {blocks_find(blocks, block_name_at(spot, level)),
                               block_first_node(level, (int32_t)x, (int32_t)y),
                               fmad(spot.x, cells, -x), fmad(spot.y, cells, -y)};
    return vicinity;
}

KERNEL_INLINE const Node *vicinity_node(const Vicinity *vicinity, int column, int row) {
    return &vicinity->block->nodes[vicinity->first + row * BLOCK_SIDE + column];
}

/* The bilinear weight of one of the middle four nodes, which are counted by rows. */
KERNEL_INLINE double vicinity_weight(const Vicinity *vicinity, int corner) {
    return (corner % 2 ? vicinity->x : 1 - vicinity->x) *
           (corner / 2 ? vicinity->y : 1 - vicinity->y);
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
