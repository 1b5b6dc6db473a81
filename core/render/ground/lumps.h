/* Solid noise from 32 units down to 3 thousandths of one, with its slope: gradient noise (Perlin
 * 1985) in two banks of octaves. Each lattice has a whole number of cells to a tile, so a place is
 * a whole tile and a small offset, and keeps its precision anywhere. Valid as C and as CUDA. */
#pragma once
#include "terrain/maps/grain.h"

#define PIN_TILE 256.0f

/* A place, in units. */
typedef struct {
    uint32_t x, y, z; /* the tile */
    Vec3 within;
} Pin;

/* Of the sum of two vectors, which is never formed. `unit_m` is a power of 2. */
INLINE Pin pin_new(Vec3 origin_m, Vec3 offset_m, float unit_m) {
    const float far = 1e4f;
    const float tile_m = PIN_TILE * unit_m;
    const Vec3 tiles = vec3_scale(vec3_add(origin_m, offset_m), 1 / tile_m);
    const Vec3 tile = vec3(floorf(tiles.x), floorf(tiles.y), floorf(tiles.z));
    const Vec3 within =
        vec3_scale(vec3_add(vec3_step(origin_m, tile, -tile_m), offset_m), 1 / unit_m);
    const Pin pin = {(uint32_t)floor_to_int(tile.x), (uint32_t)floor_to_int(tile.y),
                     (uint32_t)floor_to_int(tile.z),
                     vec3(clampf(within.x, -far, far), clampf(within.y, -far, far),
                          clampf(within.z, -far, far))};
    return pin;
}

/* A coordinate on a lattice: the line before it, and how far on it lies. */
typedef struct {
    uint32_t line;
    float t;
} Notch;

/* On an axis that passes so many lines in a tile's width east, north and up. */
INLINE Notch pin_notch(const Pin *pin, int32_t east, int32_t north, int32_t up, float shift) {
    const Vec3 pace = vec3((float)east, (float)north, (float)up);
    const float at = vec3_dot(pace, pin->within) * (1 / PIN_TILE) + shift;
    const float line = floorf(at);
    const Notch notch = {(uint32_t)(int32_t)line + pin->x * (uint32_t)east +
                             pin->y * (uint32_t)north + pin->z * (uint32_t)up,
                         at - line};
    return notch;
}

/* From -1/2 to 1/2: one of the four bytes of a hash, roughly. */
INLINE float hash_spread(uint32_t hash, int which) {
    return (float)(int32_t)(hash << (8 * which)) * 0x1p-32f;
}

/* How much is left of a feature `size` across, in a pixel `blur` across. */
INLINE float detail_fade(float size, float blur) {
    return saturate(1.6f - 2 * blur / size);
}

enum { LUMPS_COARSE, LUMPS_FINE };

/* Values have mean 0 and deviation about 0.27. Slopes are for each wavelength. All are faded. */
typedef struct {
    float size[GRAIN_OCTAVES], fade[GRAIN_OCTAVES];
    float value[GRAIN_OCTAVES];
    float east[GRAIN_OCTAVES], north[GRAIN_OCTAVES], up[GRAIN_OCTAVES];
} Lumps;

typedef struct {
    float value, x, y, z;
} Lump;

INLINE Lump lump_corner(uint32_t hash, float dx, float dy, float dz) {
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash ^= hash >> 16;
    const float x = 3 * hash_spread(hash, 0);
    const float y = 3 * hash_spread(hash, 1);
    const float z = 3 * hash_spread(hash, 2);
    const Lump lump = {x * dx + y * dy + z * dz, x, y, z};
    return lump;
}

/* `pace` is the gradient of `t`. */
INLINE Lump lump_mix(Lump from, Lump to, float t, Vec3 pace) {
    const float step = to.value - from.value;
    const Lump lump = {from.value + t * step, from.x + t * (to.x - from.x) + pace.x * step,
                       from.y + t * (to.y - from.y) + pace.y * step,
                       from.z + t * (to.z - from.z) + pace.z * step};
    return lump;
}

INLINE Lump lump_edge(Notch x, uint32_t rest, float dy, float dz) {
    const uint32_t column = x.line * HASH_STEP_X;
    return lump_mix(lump_corner(column ^ rest, x.t, dy, dz),
                    lump_corner((column + HASH_STEP_X) ^ rest, x.t - 1, dy, dz),
                    x.t * x.t * (3 - 2 * x.t), vec3(6 * x.t * (1 - x.t), 0, 0));
}

INLINE Lump lump_face(Notch x, Notch y, uint32_t layer, float dz) {
    const uint32_t row = y.line * HASH_STEP_Y;
    return lump_mix(lump_edge(x, row ^ layer, y.t, dz),
                    lump_edge(x, (row + HASH_STEP_Y) ^ layer, y.t - 1, dz),
                    y.t * y.t * (3 - 2 * y.t), vec3(0, 6 * y.t * (1 - y.t), 0));
}

/* The coarse bank runs from 32 units to 0.2, and the fine one from 0.11. `blur` is in units. */
INLINE void lumps_sample(Lumps *lumps, const Pin *pin, int bank, float blur) {
    const int32_t alongs[2][GRAIN_OCTAVES] = {
        {7, -15, 16, 18, -122, 297, -384, -101},
        {2146, -3655, 2995, 2686, -14850, 28594, -29520, -6320}};
    const int32_t acrosses[2][GRAIN_OCTAVES] = {
        {4, 7, -31, 69, -80, -50, 492, -1276},
        {906, 1300, -5658, 10358, -9629, -4814, 37872, -79760}};
    const int32_t counts[2][GRAIN_OCTAVES] = {
        {8, 17, 35, 71, 146, 301, 624, 1280},
        {2330, 3880, 6400, 10700, 17700, 29000, 48000, 80000}};
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        const int32_t along = alongs[bank][k];
        const int32_t across = acrosses[bank][k];
        const Notch x = pin_notch(pin, along, across, 0, 0.3f);
        const Notch y = pin_notch(pin, -across, along, 0, 0.6f);
        const Notch z = pin_notch(pin, 0, 0, counts[bank][k], 0.4f);
        const uint32_t layer = (z.line + (uint32_t)along) * HASH_STEP_Z;
        const Lump lump =
            lump_mix(lump_face(x, y, layer, z.t), lump_face(x, y, layer + HASH_STEP_Z, z.t - 1),
                     z.t * z.t * (3 - 2 * z.t), vec3(0, 0, 6 * z.t * (1 - z.t)));
        const float per_count = 1 / (float)counts[bank][k];
        const float fade = detail_fade(PIN_TILE * per_count, blur);
        const float cosine = fade * (float)along * per_count;
        const float sine = fade * (float)across * per_count;
        lumps->size[k] = PIN_TILE * per_count;
        lumps->fade[k] = fade;
        lumps->value[k] = fade * lump.value;
        lumps->east[k] = cosine * lump.x - sine * lump.y;
        lumps->north[k] = sine * lump.x + cosine * lump.y;
        lumps->up[k] = fade * lump.z;
    }
}

/* What they are when all have faded. */
INLINE void lumps_clear(Lumps *lumps) {
    EACH_LANE
    for (int k = 0; k < GRAIN_OCTAVES; k++) {
        lumps->size[k] = lumps->fade[k] = lumps->value[k] = 0;
        lumps->east[k] = lumps->north[k] = lumps->up[k] = 0;
    }
}

INLINE Vec3 lumps_slope(const Lumps *lumps, const float weights[GRAIN_OCTAVES]) {
    return vec3(grain_sum(lumps->east, weights), grain_sum(lumps->north, weights),
                grain_sum(lumps->up, weights));
}

/* The normal of a surface that is displaced along its normal with this gradient (Blinn 1978). */
INLINE Vec3 normal_bumped(Vec3 normal, Vec3 slope) {
    return vec3_unit(vec3_step(vec3_sub(normal, slope), normal, vec3_dot(slope, normal)));
}
