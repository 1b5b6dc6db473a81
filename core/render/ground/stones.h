/* Things with edges: the blocks between the joints of a rock, which are cells of Worley's (1996)
 * noise, and loose stones, one at most in each plot of eight lattices. All sizes are in units.
 * Valid as C and as CUDA. */
#pragma once
#include "render/ground/lumps.h"

/* The cell that a point lies in. Its distances count in cells. */
typedef struct {
    uint32_t hash;
    uint32_t joint; /* a hash of the nearest joint, the same from both sides */
    Vec3 outward;   /* from its middle to the point */
    Vec3 inward;    /* the unit normal of that joint */
    float depth;    /* from that joint */
} RockBlock;

/* The lattice has (`along`, `across`) cells to a tile in plan and `up` in height, and is bent by
 * `warp` cells. */
INLINE RockBlock block_at(const Pin *pin, int32_t along, int32_t across, int32_t up, Vec3 warp) {
    const float play = 0.8f;
    const Notch x = pin_notch(pin, along, across, up / 5, warp.x);
    const Notch y = pin_notch(pin, -across, along, 0, warp.y);
    const Notch z = pin_notch(pin, along / 4, 0, up, warp.z);
    uint32_t hashes[GRAIN_OCTAVES];
    uint32_t ranks[GRAIN_OCTAVES];
    float dx[GRAIN_OCTAVES];
    float dy[GRAIN_OCTAVES];
    float dz[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const uint32_t hash = hash_mix((x.line + (uint32_t)(k & 1)) * HASH_STEP_X ^
                                       (y.line + (uint32_t)(k >> 1 & 1)) * HASH_STEP_Y ^
                                       (z.line + (uint32_t)(k >> 2)) * HASH_STEP_Z);
        hashes[k] = hash;
        dx[k] = x.t - (float)(k & 1) - play * hash_spread(hash, 0);
        dy[k] = y.t - (float)(k >> 1 & 1) - play * hash_spread(hash, 1);
        dz[k] = z.t - (float)(k >> 2) - play * hash_spread(hash, 2);
        ranks[k] = (float_bits(dx[k] * dx[k] + dy[k] * dy[k] + dz[k] * dz[k]) & ~7u) | (uint32_t)k;
    }
    uint32_t first = UINT32_MAX;
    uint32_t second = UINT32_MAX;
    UNROLL
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const uint32_t loser = ranks[k] < first ? first : ranks[k];
        first = ranks[k] < first ? ranks[k] : first;
        second = loser < second ? loser : second;
    }
    const Vec3 own = vec3(dx[first & 7], dy[first & 7], dz[first & 7]);
    const Vec3 other = vec3(dx[second & 7], dy[second & 7], dz[second & 7]);
    const Vec3 inward = vec3_unit(vec3_sub(other, own));
    const float per_count = 1 / length2((float)along, (float)across);
    const float cosine = (float)along * per_count;
    const float sine = (float)across * per_count;
    const RockBlock block = {
        hash_mix(hashes[first & 7]), hash_mix(hashes[first & 7] + hashes[second & 7]),
        vec3(cosine * own.x - sine * own.y, sine * own.x + cosine * own.y, own.z),
        vec3(cosine * inward.x - sine * inward.y, sine * inward.x + cosine * inward.y, inward.z),
        maxf(0.5f * vec3_dot(vec3_add(own, other), inward), 0)};
    return block;
}

/* The highest stone over a point. */
typedef struct {
    float height, east, north; /* and its slope */
    float share;               /* of the pixel */
    float shelter;             /* 1 at the foot of any, and 0 away from all */
    uint32_t hash;
} Stone;

INLINE Stone stone_none(void) {
    const Stone none = {0, 0, 0, 0, 0, 0};
    return none;
}

/* Cuts a stone of radius 1 by two flanks that face either way along (`x`, `y`). */
INLINE Lump stone_cut(Lump stone, float u, float v, float x, float y, float chance) {
    const float along = u * x + v * y;
    const float lean = along < 0 ? chance : -chance;
    const float steepness = 1.5f + 1.6f * lean;
    const float height = steepness * (0.75f + 0.4f * chance - fabsf(along));
    const float rise = along < 0 ? steepness : -steepness;
    const bool cuts = height < stone.value;
    const Lump cut = {cuts ? height : stone.value, cuts ? rise * x : stone.x,
                      cuts ? rise * y : stone.y, 0};
    return cut;
}

/* `density` is from 0 to 1. None is wider than `largest`. */
INLINE Stone stones_at(const Pin *pin, float density, float largest, float blur) {
    const int32_t alongs[GRAIN_OCTAVES] = {13, -25, 23, 24, -163, 361, -414, -101};
    const int32_t acrosses[GRAIN_OCTAVES] = {9, 16, -51, 100, -106, -61, 532, -1276};
    const float shares[GRAIN_OCTAVES] = {0.14f, 0.2f, 0.28f, 0.38f, 0.5f, 0.65f, 0.8f, 0.9f};
    float heights[GRAIN_OCTAVES];
    float easts[GRAIN_OCTAVES];
    float norths[GRAIN_OCTAVES];
    float fades[GRAIN_OCTAVES];
    float shelters[GRAIN_OCTAVES];
    uint32_t hashes[GRAIN_OCTAVES];
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const Notch x = pin_notch(pin, alongs[k], acrosses[k], 0, 0);
        const Notch y = pin_notch(pin, -acrosses[k], alongs[k], 0, 0);
        const float per_count =
            1 / sqrtf((float)(alongs[k] * alongs[k] + acrosses[k] * acrosses[k]));
        const float plot = PIN_TILE * per_count;
        const uint32_t place =
            hash_mix((x.line + 77u * (uint32_t)k) * HASH_STEP_X ^ y.line * HASH_STEP_Y);
        const uint32_t shape = hash_mix(place);
        const float grown = saturate(12 * (density * shares[k] - 0.5f - hash_spread(place, 0)));
        const float full = 0.19f + 0.16f * hash_spread(place, 1);
        const float radius = maxf(full * grown * saturate(3 * largest / plot - 0.5f), 1e-4f);
        const float dx = (x.t - 0.5f - (1 - 3 * full) * hash_spread(place, 2)) / radius;
        const float dy = (y.t - 0.5f - (1 - 3 * full) * hash_spread(place, 3)) / radius;
        const float turn = 2 * hash_spread(shape, 3);
        const float cosine = (1 - turn * turn) / (1 + turn * turn);
        const float sine = 2 * turn / (1 + turn * turn);
        const float tilt_x = 0.7f * hash_spread(shape, 1);
        const float tilt_y = 0.7f * hash_spread(shape, 2);
        Lump stone = {0.62f + 0.4f * hash_spread(shape, 0) + tilt_x * dx + tilt_y * dy, tilt_x,
                      tilt_y, 0};
        stone = stone_cut(stone, dx, dy, 0.85f * cosine, 0.85f * sine, hash_spread(shape, 0));
        stone = stone_cut(stone, dx, dy, 0.45f * cosine - 0.9f * sine, 0.9f * cosine + 0.45f * sine,
                          hash_spread(shape, 1));
        stone = stone_cut(stone, dx, dy, -0.55f * cosine - 0.95f * sine,
                          0.95f * cosine - 0.55f * sine, hash_spread(shape, 2));
        const float fade = saturate(1.5f - blur / (radius * plot));
        const float to_east = fade * (float)alongs[k] * per_count;
        const float to_north = fade * (float)acrosses[k] * per_count;
        heights[k] = fade * stone.value * radius * plot;
        easts[k] = to_east * stone.x - to_north * stone.y;
        norths[k] = to_north * stone.x + to_east * stone.y;
        fades[k] = fade;
        shelters[k] =
            fade * saturate(1 - 3 * fabsf(stone.value)) * saturate(2.2f - dx * dx - dy * dy);
        hashes[k] = shape;
    }
    Stone best = stone_none();
    UNROLL
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        best.shelter = maxf(best.shelter, shelters[k]);
        if (heights[k] > best.height) {
            best.height = heights[k];
            best.east = easts[k];
            best.north = norths[k];
            best.share = fades[k];
            best.hash = hashes[k];
        }
    }
    best.share *= saturate(2 * best.height / blur);
    return best;
}
