/* Samples a solid for marching cubes: about chunks, in bricks, and at vertices. */
#include "volume/cubes/caliper_kernel.h"

#include "device/dialect.h"
#include "volume/skin.h"

RAGGED_KERNEL(chunks_sound, 100) {
    if (c.i < a->count) {
        a->distances_m[c.i] = sculpture_distance_m(&a->sculpture, a->places_m[c.i]);
    }
}

/* Sets of a brick's samples, by their bits. */
enum {
    BRICK_ALL = 0777777777,
    BRICK_MIDDLE = 0000020000,
    BRICK_FACES = 0020252020,
    BRICK_EDGES = 0252505252,
    BRICK_CORNERS = 0505000505,
    BRICK_LOW_X = 0111111111,
    BRICK_LOW_Y = 0007007007,
    BRICK_LOW_Z = 0000000777
};

/* In cells from the middle sample, rounded up. A coarser cell's centre may lie 1.5 along each axis.
 */
#define TO_EDGES 1.42f
#define TO_CORNERS 1.74f
#define TO_COARSER 2.6f

typedef struct {
    Chunk chunk;
    int x, y, z; /* its first sample */
} Brick;

KERNEL_INLINE CellSpot brick_spot(const Brick *brick, unsigned bit) {
    return chunk_spot(&brick->chunk, brick->x + (int)(bit % 3), brick->y + (int)(bit / 3 % 3),
                      brick->z + (int)(bit / 9));
}

/* The layers of a brick along one axis that lie in the grid. With no coarser neighbour, a chunk has
 * no use for its last samples. */
KERNEL_INLINE uint32_t layers_held(const Trellis *trellis, int level, int chunk, int first,
                                   uint32_t low_layer, int stride) {
    uint32_t held = 0;
    for (int k = 0; k < BRICK_SAMPLES; k++) {
        const int halves = sample_halves(chunk, first + k, level, false);
        const bool counts =
            (halves > 0) & (halves < 2 * trellis->side) & (first + k <= CHUNK_CELLS);
        held |= counts ? low_layer << k * stride : 0;
    }
    return held;
}

KERNEL_INLINE uint32_t brick_held(const Trellis *trellis, const Brick *brick) {
    const Chunk *chunk = &brick->chunk;
    if (!chunk->coarser) {
        return layers_held(trellis, chunk->level, chunk->x, brick->x, BRICK_LOW_X, 1) &
               layers_held(trellis, chunk->level, chunk->y, brick->y, BRICK_LOW_Y, 3) &
               layers_held(trellis, chunk->level, chunk->z, brick->z, BRICK_LOW_Z, 9);
    }
    uint32_t held = 0;
    for (unsigned bit = 0; BRICK_ALL >> bit; bit++) {
        held |= (uint32_t)trellis_holds(trellis, brick_spot(brick, bit)) << bit;
    }
    return held;
}

/* The samples that the surface may part from the middle one, which has this distance. */
KERNEL_INLINE uint32_t brick_unsure(const bricks_sign_args *a, const Brick *brick, float middle_m) {
    const float cell_m = a->trellis.cell_m * (float)(1 << brick->chunk.level);
    const int last = CHUNK_SAMPLES - BRICK_SAMPLES;
    if (brick->chunk.coarser && !(brick->x % last && brick->y % last && brick->z % last)) {
        return is_clear(a->leeway, middle_m, TO_COARSER * cell_m) ? 0 : BRICK_ALL ^ BRICK_MIDDLE;
    }
    return (is_clear(a->leeway, middle_m, cell_m) ? 0 : BRICK_FACES) |
           (is_clear(a->leeway, middle_m, TO_EDGES * cell_m) ? 0 : BRICK_EDGES) |
           (is_clear(a->leeway, middle_m, TO_CORNERS * cell_m) ? 0 : BRICK_CORNERS);
}

KERNEL_INLINE float spot_distance_m(const Sculpture *sculpture, const Trellis *trellis,
                                    CellSpot spot) {
    return sculpture_distance_m(sculpture, trellis_place_m(trellis, spot_halves(spot)));
}

/* The middle sample's distance gives the sign of all that lie nearer to it than the surface can. */
RAGGED_KERNEL(bricks_sign, 300) {
    const Trellis *trellis = &a->trellis;
    const Brick brick = {a->chunks[c.y], c.x % CHUNK_BRICKS * BRICK_SAMPLES,
                         c.x / CHUNK_BRICKS % CHUNK_BRICKS * BRICK_SAMPLES,
                         c.x / (CHUNK_BRICKS * CHUNK_BRICKS) * BRICK_SAMPLES};
    const float middle_m = spot_distance_m(
        &a->sculpture, trellis, chunk_spot(&brick.chunk, brick.x + 1, brick.y + 1, brick.z + 1));
    uint32_t unsure = brick_unsure(a, &brick, middle_m);
    const uint32_t held = unsure || middle_m < 0 ? brick_held(trellis, &brick) : 0;
    uint32_t signs = middle_m < 0 ? held & ~unsure : 0;
    for (unsure &= held; unsure; unsure &= unsure - 1) {
        const uint32_t lowest = unsure & -unsure;
        const unsigned exponent = (float_bits((float)(int)lowest) >> 23) - 127;
        signs |=
            lowest * (spot_distance_m(&a->sculpture, trellis, brick_spot(&brick, exponent)) < 0);
    }
    a->signs[c.i] = signs;
}

/* Where an edge leaves the grid, as a share of it, and which way. */
typedef struct {
    float share;
    Vec3 normal;
} Lid;

KERNEL_INLINE Lid cap_nearer(Lid cap, int from, int to, int end, Vec3 axis) {
    if (to > 0 && to < end) {
        return cap;
    }
    const Lid here = {(float)((to > 0 ? end : 0) - from) / (float)(to - from),
                      vec3_scale(axis, to > 0 ? 1.0f : -1.0f)};
    return here.share < cap.share ? here : cap;
}

KERNEL_INLINE Lid cap_find(const Trellis *trellis, CubesCrossing edge) {
    const int end = 2 * trellis->side;
    Lid cap = {2, {0, 0, 0}};
    cap = cap_nearer(cap, edge.inside.x, edge.outside.x, end, vec3(1, 0, 0));
    cap = cap_nearer(cap, edge.inside.y, edge.outside.y, end, vec3(0, 1, 0));
    return cap_nearer(cap, edge.inside.z, edge.outside.z, end, vec3(0, 0, 1));
}

KERNEL_INLINE Vec3 without_negative_zeros(Vec3 v) {
    return vec3_add(v, vec3_all(0));
}

/* A vertex lies where the line through its edge's two distances is 0, or on the cap before that. */
RAGGED_KERNEL(crossings_place, 600) {
    if (c.i >= a->count) {
        return;
    }
    const Trellis *trellis = &a->trellis;
    const CubesCrossing edge = a->crossings[c.i];
    const Vec3 from = spot_halves(edge.inside);
    const Vec3 to = spot_halves(edge.outside);
    const float from_m = spot_distance_m(&a->sculpture, trellis, edge.inside);
    const float to_m = spot_distance_m(&a->sculpture, trellis, edge.outside);
    const Lid cap = cap_find(trellis, edge);
    const float root = from_m < 0 && to_m >= 0 ? from_m / (from_m - to_m) : 1;
    const float share = clampf(minf(root, cap.share), a->margin, 1 - a->margin);
    const Vec3 at_m = trellis_place_m(trellis, vec3_mix(from, to, share));
    Vec3 *vertex = a->vertices + c.i * (1 + a->has_normals + a->has_colors);
    *vertex++ = without_negative_zeros(
        a->is_blocky ? trellis_place_m(trellis, vec3_mix(from, to, minf(0.5f, cap.share))) : at_m);
    if (!a->has_normals && !a->has_colors) {
        return;
    }
    const Vec3 along = vec3_sub(to, from);
    const float edge_m = 0.5f * trellis->cell_m * vec3_length(along);
    Vec3 normal =
        cap.share <= root ? cap.normal : sculpture_normal(&a->sculpture, at_m, 0.5f * edge_m);
    normal = vec3_dot(normal, normal) > 0.99f ? normal : vec3_unit(along);
    if (a->has_normals) {
        *vertex++ = without_negative_zeros(normal);
    }
    if (a->has_colors) {
        const Vec3 albedo = sculpture_skin(&a->sculpture, at_m, &normal, edge_m).albedo;
        *vertex = vec3(saturate(albedo.x), saturate(albedo.y), saturate(albedo.z));
    }
}
