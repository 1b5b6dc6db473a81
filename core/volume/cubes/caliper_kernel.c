/* Samples a solid for marching cubes: about chunks, in bricks, and at vertices. */
#include "volume/cubes/caliper_kernel.h"

#include "device/pack.h"
#include "math/bits.h"
#include "volume/skin.h"

#include <float.h>

PACK_KERNEL(chunks_sound, 200) {
    for (int i = first; i < mini(first + PACK, a->count); i++) {
        a->distances_m[i] = sculpture_distance_m(&a->sculpture, a->places_m[i]);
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
        const unsigned bit = (unsigned)lowest_bit(unsure);
        const bool is_inside = spot_distance_m(&a->sculpture, trellis, brick_spot(&brick, bit)) < 0;
        signs |= (uint32_t)is_inside << bit;
    }
    a->signs[c.i] = signs;
}

/* In edges. */
#define NORMAL_BLUR 0.5f

/* Three numbers for each item of a pack. */
typedef struct {
    float x[PACK], y[PACK], z[PACK];
} Triples;

KERNEL_INLINE Vec3 triple_get(const Triples *triples, int k) {
    return vec3(triples->x[k], triples->y[k], triples->z[k]);
}

KERNEL_INLINE void triple_set(Triples *triples, int k, Vec3 v) {
    triples->x[k] = v.x;
    triples->y[k] = v.y;
    triples->z[k] = v.z;
}

/* A pack of vertices on their way. */
typedef struct {
    Triples from, to; /* their edges' ends, inside and outside, in halves of a cell */
    Triples at_m;     /* on the surface */
    Triples normal;
    float edge_m[PACK];
    float cap_share[PACK]; /* of the edge, where it leaves the grid; over 1 if it does not */
    float root_share[PACK];
} Placing;

KERNEL_INLINE void ends_measure(const crossings_place_args *a, const Triples *ends,
                                float distances_m[PACK]) {
    Triples places_m;
    EACH_IN_PACK (k) {
        triple_set(&places_m, k, trellis_place_m(&a->trellis, triple_get(ends, k)));
    }
    for (int k = 0; k < PACK; k++) {
        distances_m[k] = sculpture_distance_m(&a->sculpture, triple_get(&places_m, k));
    }
}

KERNEL_INLINE float leaving_share(float from, float to, float end) {
    const float beyond = to > 0 ? to - end : -to;
    const float way = maxf(fabsf(to - from), 1);
    return beyond >= 0 ? (way - beyond) / way : 2;
}

/* A vertex lies where the line through its edge's two distances is 0, or on the cap before that.
 * This leaves the cap's normal in `normal`. */
KERNEL_INLINE void roots_find(const crossings_place_args *a, Placing *p) {
    float from_m[PACK];
    float to_m[PACK];
    ends_measure(a, &p->from, from_m);
    ends_measure(a, &p->to, to_m);
    const float end = 2 * (float)a->trellis.side;
    EACH_IN_PACK (k) {
        const Vec3 from = triple_get(&p->from, k);
        const Vec3 to = triple_get(&p->to, k);
        const Vec3 along = vec3_sub(to, from);
        const Vec3 leaves = vec3(leaving_share(from.x, to.x, end), leaving_share(from.y, to.y, end),
                                 leaving_share(from.z, to.z, end));
        const float cap = minf(minf(leaves.x, leaves.y), leaves.z);
        const float depth_m = maxf(-from_m[k], FLT_MIN);
        const float root = depth_m / (depth_m + maxf(to_m[k], 0));
        const float share = clampf(minf(root, cap), a->margin, 1 - a->margin);
        triple_set(&p->at_m, k, trellis_place_m(&a->trellis, vec3_mix(from, to, share)));
        const float on_x = leaves.x == cap ? 1.0f : 0;
        const float on_y = leaves.y == cap ? 1 - on_x : 0;
        triple_set(&p->normal, k,
                   vec3_mul(along, cap > 1 ? vec3_all(1) : vec3(on_x, on_y, 1 - on_x - on_y)));
        p->edge_m[k] = 0.5f * a->trellis.cell_m * vec3_length(along);
        p->cap_share[k] = cap;
        p->root_share[k] = root;
    }
}

/* From the corners of a tetrahedron half an edge away, and without forms that are finer than the
 * mesh. Where they tell nothing, the edge's own direction stands in. */
KERNEL_INLINE void normals_find(const crossings_place_args *a, Placing *p) {
    Triples slope = ZEROED;
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = vec3(i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i % 3 ? -1.0f : 1.0f);
        Triples places_m;
        float distances_m[PACK];
        EACH_IN_PACK (k) {
            triple_set(&places_m, k,
                       vec3_step(triple_get(&p->at_m, k), corner, 0.29f * p->edge_m[k]));
        }
        for (int k = 0; k < PACK; k++) {
            distances_m[k] = sculpture_blurred_m(&a->sculpture, triple_get(&places_m, k),
                                                 NORMAL_BLUR * p->edge_m[k]);
        }
        EACH_IN_PACK (k) {
            const float most_m = NORMAL_MOST_EDGES * p->edge_m[k];
            triple_set(
                &slope, k,
                vec3_step(triple_get(&slope, k), corner, clampf(distances_m[k], -most_m, most_m)));
        }
    }
    EACH_IN_PACK (k) {
        const Vec3 rise = vec3_scale(triple_get(&slope, k), 1 / p->edge_m[k]);
        const Vec3 lid = triple_get(&p->normal, k);
        const Vec3 own = vec3_dot(rise, rise) > 1e-12f ? rise : lid;
        triple_set(&p->normal, k, vec3_unit(p->cap_share[k] <= p->root_share[k] ? lid : own));
    }
}

KERNEL_INLINE Vec3 without_negative_zeros(Vec3 v) {
    return vec3_add(v, vec3_all(0));
}

PACK_KERNEL(crossings_place, 1500) {
    Placing p;
    for (int k = 0; k < PACK; k++) {
        const CubesCrossing edge = a->crossings[mini(first + k, a->count - 1)];
        triple_set(&p.from, k, spot_halves(edge.inside));
        triple_set(&p.to, k, spot_halves(edge.outside));
    }
    roots_find(a, &p);
    if (a->has_normals || a->has_colors) {
        normals_find(a, &p);
    }
    for (int k = 0; k < PACK && first + k < a->count; k++) {
        const Vec3 at_m = triple_get(&p.at_m, k);
        Vec3 normal = triple_get(&p.normal, k);
        Vec3 *vertex =
            a->vertices + (size_t)(first + k) * (size_t)(1 + a->has_normals + a->has_colors);
        *vertex++ = without_negative_zeros(
            a->is_blocky ? trellis_place_m(&a->trellis,
                                           vec3_mix(triple_get(&p.from, k), triple_get(&p.to, k),
                                                    minf(0.5f, p.cap_share[k])))
                         : at_m);
        if (a->has_normals) {
            *vertex++ = without_negative_zeros(normal);
        }
        if (a->has_colors) {
            const Vec3 albedo = sculpture_skin(&a->sculpture, at_m, &normal, p.edge_m[k]).albedo;
            *vertex = vec3(saturate(albedo.x), saturate(albedo.y), saturate(albedo.z));
        }
    }
}
