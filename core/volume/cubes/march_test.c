/* Any signs at all give a closed mesh, within a level and across every kind of join. */
#include "volume/cubes/patch.h"

#include "base/memory.h"
#include "base/test.h"
#include "math/hash.h"
#include "mesh/closure_fixture.h"
#include "volume/cubes/octree.h"

#include <stdlib.h>

enum { MOST_PATCHES = 512 };

typedef struct Pattern Pattern;
struct Pattern {
    bool (*is_inside)(const Pattern *pattern, CellSpot spot);
    uint32_t seed;
    float fullness;
};

typedef struct {
    Trellis trellis;
    const Pattern *pattern;
    Marcher *marcher;
    ChunkPatch *patches;
    int count;
    uint32_t coarser, levels; /* all that were seen */
} Walk;

static uint32_t spot_hash(uint32_t seed, CellSpot spot) {
    return hash2(hash1(seed, spot.x), spot.y, spot.z);
}

/* Vertices lie at the middles of their edges, where triangles are likeliest to have no area. */
static void leaf_march(Walk *walk, Chunk chunk) {
    uint32_t signs[CHUNK_WORDS] = {0};
    for (int i = 0; i < CHUNK_SAMPLES * CHUNK_SAMPLES * CHUNK_SAMPLES; i++) {
        const int x = i % CHUNK_SAMPLES;
        const int y = i / CHUNK_SAMPLES % CHUNK_SAMPLES;
        const int z = i / CHUNK_SAMPLES / CHUNK_SAMPLES;
        const CellSpot spot = chunk_spot(&chunk, x, y, z);
        const uint32_t inside =
            trellis_holds(&walk->trellis, spot) && walk->pattern->is_inside(walk->pattern, spot);
        signs[(z / 3 * CHUNK_BRICKS + y / 3) * CHUNK_BRICKS + x / 3] |=
            inside << (x % 3 + y % 3 * 3 + z % 3 * 9);
    }
    ChunkPatch patch = patch_march(walk->marcher, chunk, signs);
    patch.vertices = memory_new((size_t)patch.vertex_count + 1, sizeof(Vec3));
    for (int v = 0; v < patch.vertex_count; v++) {
        patch.vertices[v] = vec3_mix(spot_halves(patch.crossings[v].inside),
                                     spot_halves(patch.crossings[v].outside), 0.5f);
    }
    assert_true(walk->count < MOST_PATCHES);
    walk->patches[walk->count++] = patch;
    walk->coarser |= patch.triangle_count ? chunk.coarser : 0;
    walk->levels |= (uint32_t)(patch.triangle_count > 0) << chunk.level;
}

static void chunk_walk(Walk *walk, Chunk chunk) {
    if (!chunk_is_split(&walk->trellis, chunk)) {
        leaf_march(walk, chunk_joined(&walk->trellis, chunk));
        return;
    }
    Chunk children[OCTANTS];
    const int count = chunk_children(&walk->trellis, chunk, children);
    for (int i = 0; i < count; i++) {
        chunk_walk(walk, children[i]);
    }
}

static Walk assert_pattern_closes(Trellis trellis, Pattern pattern) {
    static CubeCase cases[CUBE_CASES];
    if (!cases[1].count) {
        cube_cases_fill(cases);
    }
    Walk walk = {.trellis = trellis,
                 .pattern = &pattern,
                 .marcher = marcher_new(cases),
                 .patches = memory_new(MOST_PATCHES, sizeof(ChunkPatch))};
    chunk_walk(&walk, octree_root(&trellis));
    Mesh mesh;
    Error error;
    assert_ok(patches_weld(walk.patches, walk.count, (VertexTrim){0}, &mesh, &error), error);
    assert_mesh_is_closed(&mesh);
    assert_true(mesh_volume_m3(&mesh) > 0);
    mesh_free(&mesh);
    for (int i = 0; i < walk.count; i++) {
        patch_free(&walk.patches[i]);
    }
    free(walk.patches);
    free(walk.marcher);
    return (Walk){.coarser = walk.coarser, .levels = walk.levels};
}

static bool is_in_case(const Pattern *pattern, CellSpot spot) {
    return pattern->seed >> (spot.x / 2 + spot.y / 2 * 2 + spot.z / 2 * 4) & 1;
}

static bool is_in_noise(const Pattern *pattern, CellSpot spot) {
    return hash_unit(spot_hash(pattern->seed, spot)) < pattern->fullness;
}

/* Noise about the corners of the finest chunks, where faces, edges and corners of levels meet. */
static bool is_in_tufts(const Pattern *pattern, CellSpot spot) {
    const int span = 2 * CHUNK_CELLS;
    return (spot.x + 6) % span <= 12 && (spot.y + 6) % span <= 12 && (spot.z + 6) % span <= 12 &&
           is_in_noise(pattern, spot);
}

static void each_of_the_256_cases_closes_and_faces_outwards(void **state) {
    (void)state;
    for (uint32_t inside = 1; inside < CUBE_CASES; inside++) {
        assert_pattern_closes((Trellis){.side = 2}, (Pattern){is_in_case, inside, 0});
    }
}

static void noise_closes_across_chunks_at_any_side(void **state) {
    (void)state;
    const int sides[] = {5, 16, 17, 32, 35};
    for (int i = 0; i < 5; i++) {
        assert_pattern_closes((Trellis){.side = sides[i]},
                              (Pattern){is_in_noise, (uint32_t)i, 0.7f - 0.1f * (float)i});
    }
}

/* The fine chunks make a box, which has coarser ones beyond all its faces, edges and corners. */
static void noise_closes_across_every_kind_of_join(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        const Trellis trellis = {.side = 128, .reach = CHUNK_CELLS, .near = {63, 63, 63}};
        const Walk seen = assert_pattern_closes(
            trellis, (Pattern){is_in_tufts, seed, 0.3f + 0.13f * (float)seed});
        assert_int_equal(seen.coarser, ((1u << REGIONS) - 1) ^ 1u << OWN_REGION);
    }
}

static void joins_close_at_the_edge_of_a_grid_of_any_side(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Trellis trellis = {.side = 65 + (int)(hash1(seed, 3) % 40), .reach = CHUNK_CELLS};
        for (int axis = 0; axis < 3; axis++) {
            const int inset = (int)(hash1(seed, axis) % 16) - 8;
            trellis.near[axis] = seed >> axis & 1 ? trellis.side - inset : inset;
        }
        const Walk seen = assert_pattern_closes(trellis, (Pattern){is_in_tufts, seed, 0.5f});
        assert_int_equal(seen.levels & 3, 3);
    }
}

/* Along each axis the fine cells lie below the corner, above it, or on both sides of it; and then
 * a coarse cell either ends at the corner or spans it. */
static CubeShape join_shape_of(int kind) {
    enum { FINE_BELOW, FINE_ABOVE, COARSE_ENDS, COARSE_SPANS };
    CubeShape shape;
    for (int corner = 0; corner < CUBE_CORNERS; corner++) {
        bool is_coarse = false;
        for (int axis = 0; axis < 3; axis++) {
            is_coarse |= (kind >> 2 * axis & 3) == (corner >> axis & 1 ? FINE_BELOW : FINE_ABOVE);
        }
        for (int axis = 0; axis < 3; axis++) {
            const int halves = !is_coarse ? 1 : (kind >> 2 * axis & 3) == COARSE_SPANS ? 0 : 2;
            shape.corners[corner][axis] = corner >> axis & 1 ? halves : -halves;
        }
    }
    return shape;
}

static Vec3 corner_place(const CubeShape *shape, int corner) {
    const int *at = shape->corners[corner];
    return vec3((float)at[0], (float)at[1], (float)at[2]);
}

static bool is_possible(const CubeShape *shape, int inside) {
    bool agrees = true;
    for (int pair = 0; pair < CUBE_CORNERS * CUBE_CORNERS; pair++) {
        agrees &= !((inside >> pair / 8 ^ inside >> pair % 8) & 1) ||
                  memcmp(shape->corners[pair / 8], shape->corners[pair % 8], 3 * sizeof(int)) != 0;
    }
    return agrees;
}

/* A triangle may lie along its edges, but not face against all three. */
static void no_case_of_any_join_has_a_flat_or_backward_triangle(void **state) {
    (void)state;
    for (int i = 0; i < 64 * CUBE_CASES; i++) {
        const CubeShape shape = join_shape_of(i / CUBE_CASES);
        const int inside = i % CUBE_CASES;
        const CubeCase found =
            is_possible(&shape, inside) ? cube_case(&shape, inside) : (CubeCase){0};
        for (int t = 0; t < found.count; t++) {
            Vec3 middles[3];
            Vec3 outwards[3];
            for (int k = 0; k < 3; k++) {
                const int edge = found.edges[3 * t + k];
                const int start = cube_edge_start(edge);
                const Vec3 from = corner_place(&shape, start);
                const Vec3 to = corner_place(&shape, start | 1 << edge / 4);
                middles[k] = vec3_mix(from, to, 0.5f);
                outwards[k] = inside >> start & 1 ? vec3_sub(to, from) : vec3_sub(from, to);
            }
            const Vec3 normal =
                vec3_cross(vec3_sub(middles[1], middles[0]), vec3_sub(middles[2], middles[0]));
            assert_true(vec3_dot(normal, outwards[0]) > 0 || vec3_dot(normal, outwards[1]) > 0 ||
                        vec3_dot(normal, outwards[2]) > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_256_cases_closes_and_faces_outwards),
        cmocka_unit_test(noise_closes_across_chunks_at_any_side),
        cmocka_unit_test(noise_closes_across_every_kind_of_join),
        cmocka_unit_test(joins_close_at_the_edge_of_a_grid_of_any_side),
        cmocka_unit_test(no_case_of_any_join_has_a_flat_or_backward_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
