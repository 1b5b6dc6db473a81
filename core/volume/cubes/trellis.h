/* The cells at whose centres a solid is sampled for its mesh. Valid as C and as CUDA.
 *
 * They are the leaves of an octree, in chunks of 16³. A cell of level L is 2^L finest cells wide,
 * and chunks that touch differ by one level at most. Wherever cells have a corner, the centres of
 * the eight around it make one cube to march. Where levels join, a coarse cell stands at two or
 * four corners of such a cube, which is then a wedge or a pyramid. These cubes fill space face to
 * face, so there is no crack to mend (Schaefer and Warren, Dual Marching Cubes, 2004). */
#pragma once
#include "volume/voxels.h"

/* A chunk's samples are its own cells and one more on every side. Their signs come in bricks. */
enum {
    CHUNK_CELLS = 16,
    CHUNK_SAMPLES = CHUNK_CELLS + 2,
    BRICK_SAMPLES = 3,
    CHUNK_BRICKS = CHUNK_SAMPLES / BRICK_SAMPLES,
    CHUNK_WORDS = CHUNK_BRICKS * CHUNK_BRICKS * CHUNK_BRICKS
};

/* A chunk and its neighbours are the regions 0 to 26, with x running fastest. */
enum { REGIONS = 27, OWN_REGION = 13 };

typedef struct {
    Vec3 center_m;
    float cell_m; /* of level 0 */
    int side;     /* so many of those span the grid */
    /* A chunk is split if it lies within so many of its own cells of `near`: CHUNK_CELLS or more.
     * With 0, all are. */
    int reach;
    int near[3]; /* in finest cells from the grid's low corner */
} Trellis;

/* In halves of a finest cell from the grid's low corner. No two cells have the same centre. */
typedef struct {
    int16_t x, y, z;
} CellSpot;

/* The centres of two cells that share a face, with the surface between them. */
typedef struct {
    CellSpot inside, outside;
} CubesCrossing;

typedef struct {
    int level, x, y, z; /* counted in chunks of that level */
    /* Each has a bit for a region. A chunk's corners fall into regions too: its eight corners,
     * twelve edges, six faces and inside. */
    uint32_t coarser; /* the neighbours of the next level */
    uint32_t owned;   /* the corners whose cubes it marches */
} Chunk;

INLINE Vec3 spot_halves(CellSpot spot) {
    return vec3((float)spot.x, (float)spot.y, (float)spot.z);
}

INLINE Vec3 trellis_place_m(const Trellis *trellis, Vec3 halves) {
    return vec3_step(trellis->center_m, vec3_sub(halves, vec3_all((float)trellis->side)),
                     0.5f * trellis->cell_m);
}

/* A cell that it does not hold counts as empty, which caps the matter at the grid's edge. */
INLINE bool trellis_holds(const Trellis *trellis, CellSpot spot) {
    return mini(mini(spot.x, spot.y), spot.z) > 0 &&
           maxi(maxi(spot.x, spot.y), spot.z) < 2 * trellis->side;
}

/* 0, 1 or 2 for an index that is 0, between, or `last`. */
INLINE int region_along(int index, int last) {
    return (index > 0) + (index == last);
}

INLINE int sample_region(int x, int y, int z) {
    const int last = CHUNK_SAMPLES - 1;
    return region_along(x, last) + 3 * region_along(y, last) + 9 * region_along(z, last);
}

INLINE int16_t sample_halves(int chunk, int index, int level, bool is_coarser) {
    const int cell = chunk * CHUNK_CELLS + index - 1;
    return (int16_t)((is_coarser ? 2 * (cell | 1) : 2 * cell + 1) * (1 << level));
}

/* The centre of the cell that holds one of a chunk's samples, each counted from 0. */
INLINE CellSpot chunk_spot(const Chunk *chunk, int x, int y, int z) {
    const bool is_coarser = chunk->coarser && chunk->coarser >> sample_region(x, y, z) & 1;
    const CellSpot spot = {sample_halves(chunk->x, x, chunk->level, is_coarser),
                           sample_halves(chunk->y, y, chunk->level, is_coarser),
                           sample_halves(chunk->z, z, chunk->level, is_coarser)};
    return spot;
}
