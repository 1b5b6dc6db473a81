/* Accumulation on a GPU, by doubling: before round k a cell holds the area within 2^k steps
 * upstream, and posts it to the cell 2^k steps downstream. Posts to one river queue up in the
 * card's memory, so a block does a tile in its own. The mouths, where water leaves a tile, are then
 * summed in the same way, and each tile is done again with what flows in (Barnes 2017). Only the
 * kernel includes this. */
#pragma once
#include "grid/accumulation.h"

enum { TILE_SPAN = 32, NO_TARGET = -1 };
static_assert(TILE_SPAN * TILE_SPAN == TEAM_BLOCK, "a thread takes one cell of a tile");

/* A thread's cell. */
typedef struct {
    int i;      /* below 0 off the grid */
    int target; /* the thread that it drains to, if that is in the tile */
    bool is_mouth;
} TileCell;

KERNEL_INLINE TileCell tile_cell(const area_accumulate_args *a, int item) {
    const Grid grid = a->graph.grid;
    const int across = (int)blocks_for(grid.width, TILE_SPAN);
    const int left = item / TEAM_BLOCK % across * TILE_SPAN;
    const int top = item / TEAM_BLOCK / across * TILE_SPAN;
    const int x = left + (int)threadIdx.x % TILE_SPAN;
    const int y = top + (int)threadIdx.x / TILE_SPAN;
    TileCell cell = {x < grid.width && y < grid.height ? y * grid.width + x : -1, NO_TARGET, false};
    const int32_t next = cell.i < 0 ? RECEIVER_NONE : downstream(a, cell.i);
    if (next != RECEIVER_NONE) {
        const unsigned column = next % grid.width - left;
        const unsigned row = next / grid.width - top;
        cell.is_mouth = column >= TILE_SPAN || row >= TILE_SPAN;
        cell.target = cell.is_mouth ? NO_TARGET : (int)(row * TILE_SPAN + column);
    }
    return cell;
}

/* Returns the sum of all upstream in the tile. `mark` becomes that of the last cell downstream. */
KERNEL_INLINE uint32_t tile_sum(int target, uint32_t sum, int *mark) {
    __shared__ uint32_t boxes[TEAM_BLOCK];
    __shared__ int targets[TEAM_BLOCK], marks[TEAM_BLOCK];
    for (;;) {
        boxes[threadIdx.x] = 0;
        targets[threadIdx.x] = target;
        marks[threadIdx.x] = *mark;
        if (!__syncthreads_or(target != NO_TARGET)) {
            return sum;
        }
        if (target != NO_TARGET) {
            atomicAdd(&boxes[target], sum);
            *mark = marks[target];
            target = targets[target];
        }
        __syncthreads();
        sum += boxes[threadIdx.x];
    }
}

/* Numbers the tile's mouths on from those of other tiles. */
KERNEL_INLINE int mouth_number(bool is_mouth, int32_t *count) {
    __shared__ int next;
    const int in_tile = __syncthreads_count(is_mouth);
    if (threadIdx.x == 0) {
        next = shared_add_32(*count, in_tile);
    }
    __syncthreads();
    return is_mouth ? atomicAdd(&next, 1) : NO_TARGET;
}

/* By the number of a mouth. */
typedef struct {
    uint32_t *sums, *inbox, *outbox;
    int32_t *targets, *next_targets;
} Mouths;

/* It leaves both boxes empty. */
KERNEL_INLINE void mouths_sum(Mouths m, int count, Team *team) {
    bool posted;
    do {
        posted = false;
        EACH_ITEM (i, count) {
            const int32_t target = m.targets[i];
            const uint32_t sum = m.sums[i] + m.inbox[i];
            if (m.inbox[i]) {
                m.sums[i] = sum;
                m.inbox[i] = 0;
            }
            if (target != NO_TARGET) {
                shared_add_32(m.outbox[target], sum);
                posted = true;
            }
            m.next_targets[i] = target == NO_TARGET ? NO_TARGET : m.targets[target];
        }
        m = {m.sums, m.outbox, m.inbox, m.next_targets, m.targets};
    } while (team_any(team, posted));
}

KERNEL_INLINE void area_sum(const area_accumulate_args *a, Team *team) {
    const Grid grid = a->graph.grid;
    const int items =
        (int)(blocks_for(grid.width, TILE_SPAN) * blocks_for(grid.height, TILE_SPAN)) * TEAM_BLOCK;
    const Mouths m = {TEAM_ARRAY(team, uint32_t), TEAM_ARRAY(team, uint32_t),
                      TEAM_ARRAY(team, uint32_t), TEAM_ARRAY(team, int32_t),
                      TEAM_ARRAY(team, int32_t)};
    int32_t *mouths = (int32_t *)a->area_m2; /* by cell, for now: the one that it drains through */
    int32_t *count = team_tally(team);
    EACH_ITEM (item, items) {
        const TileCell cell = tile_cell(a, item);
        int mouth = mouth_number(cell.is_mouth, count);
        const uint32_t sum = tile_sum(cell.target, cell.i < 0 ? 0 : own_units(a, cell.i), &mouth);
        if (cell.i >= 0) {
            mouths[cell.i] = mouth;
            m.inbox[cell.i] = 0;
        }
        if (cell.is_mouth) {
            m.sums[mouth] = sum;
            m.outbox[mouth] = 0;
            m.targets[mouth] = a->receivers[cell.i];
        }
    }
    team_meet();
    const int mouth_count = shared_load(*count);
    EACH_ITEM (mouth, mouth_count) {
        m.targets[mouth] = mouths[m.targets[mouth]];
    }
    team_meet();
    mouths_sum(m, mouth_count, team);
    EACH_ITEM (item, items) {
        const TileCell cell = tile_cell(a, item);
        if (cell.is_mouth) {
            shared_add_32(m.inbox[a->receivers[cell.i]], m.sums[mouths[cell.i]]);
        }
    }
    team_meet();
    EACH_ITEM (item, items) {
        const TileCell cell = tile_cell(a, item);
        int unused = 0;
        const uint32_t sum =
            tile_sum(cell.target, cell.i < 0 ? 0 : own_units(a, cell.i) + m.inbox[cell.i], &unused);
        if (cell.i >= 0) {
            a->area_m2[cell.i] = (float)sum * a->unit_m2;
        }
    }
}
