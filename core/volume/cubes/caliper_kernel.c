/* Samples a solid for marching cubes: about chunks, in bricks, and at vertices. */
#include "volume/cubes/caliper_kernel.h"

#include "device/dialect.h"
#include "volume/skin.h"

RAGGED_KERNEL(chunks_sound, 100) {
    if (c.i < a->count) {
        a->distances_m[c.i] = sculpture_distance_m(&a->sculpture, a->places_m[c.i]);
    }
}

enum { BRICK_BITS = BRICK_SAMPLES * BRICK_SAMPLES * BRICK_SAMPLES };

/* The middle sample's distance gives the sign of all that lie nearer to it than the surface can. */
RAGGED_KERNEL(bricks_sign, 300) {
    const Trellis *trellis = &a->trellis;
    const Chunk chunk = a->chunks[c.y];
    const int x = c.x % CHUNK_BRICKS * BRICK_SAMPLES;
    const int y = c.x / CHUNK_BRICKS % CHUNK_BRICKS * BRICK_SAMPLES;
    const int z = c.x / (CHUNK_BRICKS * CHUNK_BRICKS) * BRICK_SAMPLES;
    const Vec3 middle = spot_halves(chunk_spot(&chunk, x + 1, y + 1, z + 1));
    const float middle_m = sculpture_distance_m(&a->sculpture, trellis_place_m(trellis, middle));
    const float cell_m = trellis->cell_m * (float)(1 << chunk.level);
    uint32_t signs = 0;
    uint32_t unsure = 0;
    if (is_clear(a->leeway, middle_m, (chunk.coarser ? 2.6f : 1.74f) * cell_m) &&
        (middle_m > 0 || (trellis_holds(trellis, chunk_spot(&chunk, x, y, z)) && !chunk.coarser &&
                          trellis_holds(trellis, chunk_spot(&chunk, x + 2, y + 2, z + 2))))) {
        signs = middle_m < 0 ? (1u << BRICK_BITS) - 1 : 0;
    } else {
        UNROLL
        for (int bit = 0; bit < BRICK_BITS; bit++) {
            const int at[] = {x + bit % 3, y + bit / 3 % 3, z + bit / 9};
            const CellSpot spot = chunk_spot(&chunk, at[0], at[1], at[2]);
            const float gap_m =
                0.5f * trellis->cell_m * vec3_length(vec3_sub(spot_halves(spot), middle));
            const uint32_t counts =
                trellis_holds(trellis, spot) & chunk.sampled >> sample_region(at[0], at[1], at[2]);
            const uint32_t is_sure = (gap_m == 0) | is_clear(a->leeway, middle_m, gap_m);
            signs |= (counts & is_sure & (middle_m < 0)) << bit;
            unsure |= (counts & !is_sure) << bit;
        }
    }
    for (; unsure; unsure &= unsure - 1) {
        const uint32_t lowest = unsure & -unsure;
        const int bit = (int)(float_bits((float)lowest) >> 23) - 127;
        const CellSpot spot = chunk_spot(&chunk, x + bit % 3, y + bit / 3 % 3, z + bit / 9);
        const Vec3 at_m = trellis_place_m(trellis, spot_halves(spot));
        signs |= sculpture_distance_m(&a->sculpture, at_m) < 0 ? lowest : 0;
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
    const float from_m = sculpture_distance_m(&a->sculpture, trellis_place_m(trellis, from));
    const float to_m = sculpture_distance_m(&a->sculpture, trellis_place_m(trellis, to));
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
