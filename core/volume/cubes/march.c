/* Marches the cubes of one chunk. It needs only signs, which it scans a row to a word. */
#include "volume/cubes/patch.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = CHUNK_SAMPLES, CORNERS = CHUNK_CELLS + 1, UNSEEN = UINT16_MAX };

struct Marcher {
    const CubeCase *cases;
    int edge_slots[CUBE_EDGES]; /* from the first slot of a cube's first sample */
    ChunkPatch patch;           /* which points to the lists here */
    uint32_t rows[SIDE][SIDE];
    uint16_t slots[PATCH_MOST_VERTICES]; /* the vertex from each sample along each axis */
    uint16_t rim[PATCH_MOST_VERTICES];
    CubesCrossing crossings[PATCH_MOST_VERTICES];
    uint16_t corners[3 * CUBE_MOST_TRIANGLES * CORNERS * CORNERS * CORNERS];
};

static int slot_at(int x, int y, int z, int axis) {
    return 3 * ((z * SIDE + y) * SIDE + x) + axis;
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

/* Whether cubes on both sides of that sample are surely this chunk's. */
static bool is_within(int index) {
    return index > 1 && index < CHUNK_CELLS;
}

/* On the edge of a cube, at whose first corner the sample (x, y, z) stands. */
static uint16_t vertex_add(Marcher *marcher, int x, int y, int z, int edge) {
    ChunkPatch *patch = &marcher->patch;
    const int axis = edge / 4;
    const int start = cube_edge_start(edge);
    x += start & 1;
    y += start >> 1 & 1;
    z += start >> 2;
    const CellSpot ends[] = {
        chunk_spot(&patch->chunk, x, y, z),
        chunk_spot(&patch->chunk, x + (axis == 0), y + (axis == 1), z + (axis == 2))};
    const int starts_inside = marcher->rows[z][y] >> x & 1;
    const uint16_t vertex = (uint16_t)patch->vertex_count++;
    patch->crossings[vertex] = (CubesCrossing){ends[!starts_inside], ends[starts_inside]};
    patch->rim[patch->rim_count] = vertex;
    patch->rim_count += !(((axis == 0) | is_within(x)) & ((axis == 1) | is_within(y)) &
                          ((axis == 2) | is_within(z)));
    return vertex;
}

/* Two coarser cells have an edge between them at each of two samples, which share the first's. */
static int slot_of_join(const Chunk *chunk, int x, int y, int z, int edge) {
    const int axis = edge / 4;
    const int start = cube_edge_start(edge);
    int at[] = {x + (start & 1), y + (start >> 1 & 1), z + (start >> 2)};
    const int from = sample_region(at[0], at[1], at[2]);
    const int to = sample_region(at[0] + (axis == 0), at[1] + (axis == 1), at[2] + (axis == 2));
    for (int k = 0; k < 3 && chunk->coarser >> from & chunk->coarser >> to & 1; k++) {
        at[k] -= k != axis && at[k] > 0 && at[k] % 2 == 0;
    }
    return slot_at(at[0], at[1], at[2], axis);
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

static void cube_march(Marcher *marcher, int x, int y, int z) {
    ChunkPatch *patch = &marcher->patch;
    const int inside =
        (int)((marcher->rows[z][y] >> x & 3) | (marcher->rows[z][y + 1] >> x & 3) << 2 |
              (marcher->rows[z + 1][y] >> x & 3) << 4 |
              (marcher->rows[z + 1][y + 1] >> x & 3) << 6);
    CubeShape shape;
    const bool is_join = patch->chunk.coarser &&
                         !(x % CHUNK_CELLS && y % CHUNK_CELLS && z % CHUNK_CELLS) &&
                         join_shape(&patch->chunk, x, y, z, &shape);
    const CubeCase found = is_join ? cube_case(&shape, inside) : marcher->cases[inside];
    uint16_t *corners = patch->corners + 3 * (size_t)patch->triangle_count;
    for (int i = 0; i < 3 * found.count; i++) {
        const int edge = found.edges[i];
        uint16_t *slot =
            marcher->slots + (is_join ? slot_of_join(&patch->chunk, x, y, z, edge)
                                      : slot_at(x, y, z, 0) + marcher->edge_slots[edge]);
        if (*slot == UNSEEN) {
            *slot = vertex_add(marcher, x, y, z, edge);
        }
        corners[i] = *slot;
    }
    patch->triangle_count += found.count;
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

void *list_copy(const void *list, int count, size_t size) {
    return count ? memcpy(memory_new((size_t)count, size), list, (size_t)count * size) : NULL;
}

ChunkPatch patch_march(Marcher *marcher, Chunk chunk, const uint32_t signs[CHUNK_WORDS]) {
    marcher->patch = (ChunkPatch){.chunk = chunk,
                                  .corners = marcher->corners,
                                  .rim = marcher->rim,
                                  .crossings = marcher->crossings};
    rows_unpack(marcher, signs);
    memset(marcher->slots, 0xff, sizeof marcher->slots);
    for (int z = 0; z < CORNERS; z++) {
        for (int y = 0; y < CORNERS; y++) {
            for (uint32_t mixed = row_mixed(marcher, y, z); mixed; mixed &= mixed - 1) {
                cube_march(marcher, __builtin_ctz(mixed), y, z);
            }
        }
    }
    ChunkPatch patch = marcher->patch;
    patch.corners = list_copy(patch.corners, 3 * patch.triangle_count, sizeof *patch.corners);
    patch.rim = list_copy(patch.rim, patch.rim_count, sizeof *patch.rim);
    patch.crossings = list_copy(patch.crossings, patch.vertex_count, sizeof *patch.crossings);
    return patch;
}

void patch_free(ChunkPatch *patch) {
    free(patch->corners);
    free(patch->rim);
    free(patch->crossings);
    free(patch->vertices);
    *patch = (ChunkPatch){0};
}
