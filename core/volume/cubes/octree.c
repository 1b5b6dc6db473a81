/* Splits chunks by their distance from a point, in whole numbers. */
#include "volume/cubes/octree.h"

#include "math/precise.h"

/* Further than any chunk reaches. */
enum { FAR_CELLS = 1 << 20 };

Trellis trellis_over(Voxels voxels, int side) {
    return (Trellis){.center_m = voxels.center_m,
                     .cell_m = (float)((double)voxels.cell_m * voxels.side / side),
                     .side = side};
}

Trellis trellis_focused(Trellis trellis, const double near_m[3], int reach) {
    const float center_m[] = {trellis.center_m.x, trellis.center_m.y, trellis.center_m.z};
    for (int axis = 0; axis < 3; axis++) {
        const double cells = (near_m[axis] - (double)center_m[axis]) / (double)trellis.cell_m;
        trellis.near[axis] = (int)mind(maxd(cells + 0.5 * trellis.side, -FAR_CELLS), FAR_CELLS);
    }
    trellis.reach = maxi(reach, CHUNK_CELLS);
    return trellis;
}

/* The coarsest level still has a chunk's worth of cells across the grid. */
Chunk octree_root(const Trellis *trellis) {
    Chunk root = {.level = 1};
    while (trellis->side >> root.level >= CHUNK_CELLS) {
        root.level++;
    }
    return root;
}

/* The gap is the greatest along any axis. It changes by no more than a chunk's width across the
 * chunk, so with that much reach neighbours stay within a level. It is taken from the nearest point
 * of the grid, so that no chunk beyond the grid is finer than those within. */
bool chunk_is_split(const Trellis *trellis, Chunk chunk) {
    if (chunk.level == 0 || !trellis->reach || trellis->side >> chunk.level < CHUNK_CELLS) {
        return chunk.level > 0;
    }
    const int width = CHUNK_CELLS << chunk.level;
    const int low[] = {chunk.x * width, chunk.y * width, chunk.z * width};
    int gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int near = trellis->near[axis];
        const int within = clampi(near, 0, trellis->side - 1);
        gap = maxi(gap, maxi(near - within, within - near));
        gap = maxi(gap, maxi(low[axis] - within, within - (low[axis] + width - 1)));
    }
    return gap < trellis->reach << chunk.level;
}

static bool chunk_meets_grid(const Trellis *trellis, Chunk chunk) {
    return mini(mini(chunk.x, chunk.y), chunk.z) >= 0 &&
           maxi(maxi(chunk.x, chunk.y), chunk.z) * (CHUNK_CELLS << chunk.level) < trellis->side;
}

int chunk_children(const Trellis *trellis, Chunk chunk, Chunk children[OCTANTS]) {
    int count = 0;
    for (int octant = 0; octant < OCTANTS; octant++) {
        children[count] = (Chunk){.level = chunk.level - 1,
                                  .x = 2 * chunk.x + (octant & 1),
                                  .y = 2 * chunk.y + (octant >> 1 & 1),
                                  .z = 2 * chunk.z + (octant >> 2)};
        count += chunk_meets_grid(trellis, children[count]);
    }
    return count;
}

/* The regions of the cells that lie about the corners of a region. */
static uint32_t regions_about(int region) {
    const int steps[] = {region % 3 - 1, 3 * (region / 3 % 3 - 1), 9 * (region / 9 - 1)};
    uint32_t regions = 1u << OWN_REGION;
    for (int axis = 0; axis < 3; axis++) {
        regions |= steps[axis] < 0 ? regions >> -steps[axis] : regions << steps[axis];
    }
    return regions;
}

/* A corner belongs to the finest chunk at it, and among equals to the last that meets the grid. */
Chunk chunk_joined(const Trellis *trellis, Chunk chunk) {
    uint32_t betters = 0;
    chunk.coarser = chunk.owned = 0;
    for (int region = 0; region < REGIONS; region++) {
        const Chunk beside = {.level = chunk.level,
                              .x = chunk.x + region % 3 - 1,
                              .y = chunk.y + region / 3 % 3 - 1,
                              .z = chunk.z + region / 9 - 1};
        const Chunk parent = {
            .level = chunk.level + 1, .x = beside.x >> 1, .y = beside.y >> 1, .z = beside.z >> 1};
        if (!chunk_is_split(trellis, parent)) {
            chunk.coarser |= 1u << region;
        } else if (chunk_is_split(trellis, beside) ||
                   (region > OWN_REGION && chunk_meets_grid(trellis, beside))) {
            betters |= 1u << region;
        }
    }
    for (int region = 0; region < REGIONS; region++) {
        chunk.owned |= regions_about(region) & betters ? 0 : 1u << region;
    }
    return chunk;
}

Cuboid chunk_reach_m(const Trellis *trellis, Chunk chunk) {
    const float cell = (float)(2 << chunk.level);
    const Vec3 low =
        vec3_scale(vec3((float)chunk.x, (float)chunk.y, (float)chunk.z), CHUNK_CELLS * cell);
    return (Cuboid){trellis_place_m(trellis, vec3_sub(low, vec3_all(cell))),
                    trellis_place_m(trellis, vec3_add(low, vec3_all((CHUNK_CELLS + 1) * cell)))};
}

bool chunk_is_at_edge(const Trellis *trellis, Chunk chunk) {
    const int last = maxi(maxi(chunk.x, chunk.y), chunk.z);
    return mini(mini(chunk.x, chunk.y), chunk.z) == 0 ||
           ((last + 1) * CHUNK_CELLS + 1) << chunk.level >= trellis->side;
}

int chunk_order(const void *first, const void *second) {
    const Chunk *a = first;
    const Chunk *b = second;
    return a->level != b->level ? a->level - b->level
           : a->z != b->z       ? a->z - b->z
           : a->y != b->y       ? a->y - b->y
                                : a->x - b->x;
}
