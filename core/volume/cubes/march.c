/* Marches the cubes of one chunk. It needs only signs, which it scans a row to a word. */
#include "volume/cubes/patch.h"

#include "base/memory.h"
#include "math/bits.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = CHUNK_SAMPLES, CORNERS = CHUNK_CELLS + 1, SLOTS = 4 * SIDE * SIDE * SIDE };

/* The regions of corners that a chunk owns among equals. */
enum { LOW_REGIONS = 033033 };

/* A slot is the edge from one sample along one axis. */
struct Marcher {
    const CubeCase *cases;
    int edge_slots[CUBE_EDGES]; /* from the first slot of a cube's first sample */
    ChunkPatch patch;           /* which points to the lists here */
    uint32_t rows[SIDE][SIDE];
    uint16_t slot_vertices[SLOTS]; /* each one's number and 1, or 0; all 0 between chunks */
    uint16_t vertex_slots[PATCH_MOST_VERTICES];
    uint16_t rim[PATCH_MOST_VERTICES];
    CubesCrossing crossings[PATCH_MOST_VERTICES];
    uint16_t corners[3 * CUBE_MOST_TRIANGLES * CORNERS * CORNERS * CORNERS];
};

static int slot_at(int x, int y, int z, int axis) {
    return 4 * ((z * SIDE + y) * SIDE + x) + axis;
}

Marcher *marcher_new(const CubeCase cases[CUBE_CASES]) {
    Marcher *marcher = memory_new(1, sizeof *marcher);
    marcher->cases = cases;
    for (int edge = 0; edge < CUBE_EDGES; edge++) {
        const int start = cube_edge_start(edge);
        marcher->edge_slots[edge] = slot_at(start & 1, start >> 1 & 1, start >> 2, edge / 4);
    }
    return marcher;
}

static void rows_unpack(Marcher *marcher, const uint32_t *signs) {
    memset(marcher->rows, 0, sizeof marcher->rows);
    for (int z = 0; z < SIDE; z += BRICK_SAMPLES) {
        for (int y = 0; y < SIDE; y += BRICK_SAMPLES) {
            for (int x = 0; x < SIDE; x += BRICK_SAMPLES, signs++) {
                for (int row = 0; row < BRICK_SAMPLES * BRICK_SAMPLES && *signs; row++) {
                    marcher->rows[z + row / BRICK_SAMPLES][y + row % BRICK_SAMPLES] |=
                        (*signs >> BRICK_SAMPLES * row & ((1 << BRICK_SAMPLES) - 1)) << x;
                }
            }
        }
    }
}

/* Finds each vertex's cells, and frees its slot. It is off the rim if the four cubes about its edge
 * are surely this chunk's, and true cubes. */
static void vertices_describe(Marcher *marcher) {
    ChunkPatch *patch = &marcher->patch;
    const Chunk chunk = patch->chunk;
    const int first = !chunk.coarser && (chunk.owned & LOW_REGIONS) == LOW_REGIONS ? 1 : 2;
    const uint32_t outer = ~((1u << CHUNK_CELLS) - (1u << first));
    for (int vertex = 0; vertex < patch->vertex_count; vertex++) {
        const unsigned slot = marcher->vertex_slots[vertex];
        const int x = (int)(slot / 4 % SIDE);
        const int y = (int)(slot / 4 / SIDE % SIDE);
        const int z = (int)(slot / 4 / SIDE / SIDE);
        const int axis = 1 << slot % 4;
        const int in = marcher->rows[z][y] >> x & 1 ? 0 : axis;
        const int out = in ^ axis;
        CubesCrossing *crossing = &patch->crossings[vertex];
        crossing->inside = chunk_spot(&chunk, x + (in & 1), y + (in >> 1 & 1), z + (in >> 2));
        crossing->outside = chunk_spot(&chunk, x + (out & 1), y + (out >> 1 & 1), z + (out >> 2));
        const uint32_t outer_axes =
            (outer >> x & 1) | (outer >> y & 1) << 1 | (outer >> z & 1) << 2;
        patch->rim[patch->rim_count] = (uint16_t)vertex;
        patch->rim_count += (outer_axes & ~(uint32_t)axis) != 0;
        marcher->slot_vertices[slot] = 0;
    }
}

/* False if it is a true cube after all. */
static bool join_shape(const Chunk *chunk, int x, int y, int z, CubeShape *shape) {
    bool is_join = false;
    for (int corner = 0; corner < CUBE_CORNERS; corner++) {
        const int at[] = {x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2)};
        const CellSpot spot = chunk_spot(chunk, at[0], at[1], at[2]);
        shape->corners[corner][0] = spot.x;
        shape->corners[corner][1] = spot.y;
        shape->corners[corner][2] = spot.z;
        is_join |= chunk->coarser >> sample_region(at[0], at[1], at[2]) & 1;
    }
    return is_join;
}

/* A slot gets its vertex at its first use, without a branch that could not be foreseen. */
INLINE void case_add(Marcher *marcher, const CubeCase *found, int first_slot) {
    ChunkPatch *patch = &marcher->patch;
    uint16_t *corners = patch->corners + 3 * (size_t)patch->triangle_count;
    int count = patch->vertex_count;
    for (int i = 0; i < 3 * found->count; i++) {
        const int slot = first_slot + marcher->edge_slots[found->edges[i]];
        const int before = marcher->slot_vertices[slot];
        marcher->vertex_slots[count] = (uint16_t)slot;
        count += !before;
        const int after = before | (count & -!before);
        marcher->slot_vertices[slot] = (uint16_t)after;
        corners[i] = (uint16_t)(after - 1);
    }
    patch->vertex_count = count;
    patch->triangle_count += found->count;
}

static void cube_march(Marcher *marcher, int x, int y, int z) {
    const Chunk *chunk = &marcher->patch.chunk;
    uint32_t(*rows)[SIDE] = marcher->rows;
    const int inside = (int)((rows[z][y] >> x & 3) | (rows[z][y + 1] >> x & 3) << 2 |
                             (rows[z + 1][y] >> x & 3) << 4 | (rows[z + 1][y + 1] >> x & 3) << 6);
    CubeShape shape;
    if (!chunk->coarser || (x % CHUNK_CELLS && y % CHUNK_CELLS && z % CHUNK_CELLS) ||
        !join_shape(chunk, x, y, z, &shape)) {
        case_add(marcher, &marcher->cases[inside], slot_at(x, y, z, 0));
        return;
    }
    /* Two coarser cells have their edge at two slots. Both are on the rim, so welding joins them.
     */
    const CubeCase found = cube_case(&shape, inside);
    case_add(marcher, &found, slot_at(x, y, z, 0));
}

/* A bit for each cube of the row that is the chunk's own, and has corners of both signs. */
static uint32_t row_mixed(const Marcher *marcher, int y, int z) {
    const uint32_t(*rows)[SIDE] = marcher->rows;
    const uint32_t any = rows[z][y] | rows[z][y + 1] | rows[z + 1][y] | rows[z + 1][y + 1];
    const uint32_t all = rows[z][y] & rows[z][y + 1] & rows[z + 1][y] & rows[z + 1][y + 1];
    const uint32_t owned = marcher->patch.chunk.owned >>
                           (3 * region_along(y, CHUNK_CELLS) + 9 * region_along(z, CHUNK_CELLS));
    const uint32_t between = (1u << CHUNK_CELLS) - 2;
    return (any | any >> 1) & ~(all & all >> 1) &
           ((owned & 1) | (owned >> 1 & 1) * between | (owned >> 2 & 1) << CHUNK_CELLS);
}

void *array_copy(const void *list, int count, size_t size) {
    return count ? memcpy(memory_new((size_t)count, size), list, (size_t)count * size) : NULL;
}

ChunkPatch patch_march(Marcher *marcher, Chunk chunk, const uint32_t signs[CHUNK_WORDS]) {
    marcher->patch = (ChunkPatch){.chunk = chunk,
                                  .corners = marcher->corners,
                                  .rim = marcher->rim,
                                  .crossings = marcher->crossings};
    rows_unpack(marcher, signs);
    for (int z = 0; z < CORNERS; z++) {
        for (int y = 0; y < CORNERS; y++) {
            for (uint32_t mixed = row_mixed(marcher, y, z); mixed; mixed &= mixed - 1) {
                cube_march(marcher, lowest_bit(mixed), y, z);
            }
        }
    }
    vertices_describe(marcher);
    ChunkPatch patch = marcher->patch;
    patch.corners = array_copy(patch.corners, 3 * patch.triangle_count, sizeof *patch.corners);
    patch.rim = array_copy(patch.rim, patch.rim_count, sizeof *patch.rim);
    patch.crossings = array_copy(patch.crossings, patch.vertex_count, sizeof *patch.crossings);
    return patch;
}

void patch_free(ChunkPatch *patch) {
    free(patch->corners);
    free(patch->rim);
    free(patch->crossings);
    free(patch->vertices);
    *patch = (ChunkPatch){0};
}
