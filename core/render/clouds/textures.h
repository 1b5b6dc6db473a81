/* Small tables of noise that repeat, and their filtering, which is done in integers. A word holds
 * the four bytes at the corners of a texel, so a bilinear look-up is one load and a trilinear one
 * is two. Coordinates are in periods, and values lie within ±1 about a mean of 0. Valid as C and as
 * CUDA. */
#pragma once
#include "render/clouds/systems.h"

enum { SHEET_BITS = 8, SHEET_SIDE = 1 << SHEET_BITS, SHEET_TEXELS = SHEET_SIDE * SHEET_SIDE };
enum { BLOCK_BITS = 6, BLOCK_SIDE = 1 << BLOCK_BITS };
enum { BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE };

/* The largest features in one period. */
enum { HEAPS_A_PERIOD = 16, BILLOWS_A_PERIOD = 5 };

#define TEXTURE_DEVIATION 0.3f

typedef struct {
    uint32_t *heaps;   /* a sheet of round heaps of many sizes */
    uint32_t *fractal; /* a sheet of gradient noise, from a quarter of the period down */
    uint32_t *billows; /* a block of round bulges with sharp creases between them */
    Systems systems;
} Textures;

/* In 256ths of a texel. No scene comes near the range of the wider integer. */
INLINE uint32_t texture_fixed(float periods, int side) {
    return (uint32_t)(int64_t)(periods * (float)(side * 256));
}

INLINE uint32_t texture_blend(uint32_t from, uint32_t to, uint32_t fixed) {
    return (from << 8) + (to - from) * (fixed & 255);
}

INLINE float sheet_at(const uint32_t *sheet, float x, float y) {
    const uint32_t u = texture_fixed(x, SHEET_SIDE);
    const uint32_t v = texture_fixed(y, SHEET_SIDE);
    const uint32_t last = SHEET_SIDE - 1;
    const uint32_t corners = sheet[(v >> 8 & last) << SHEET_BITS | (u >> 8 & last)];
    const uint32_t rows = texture_blend(corners & 0xff00ffu, corners >> 8 & 0xff00ffu, u);
    return fmaf((float)(int32_t)texture_blend(rows & 0xffffu, rows >> 16, v), 0x1p-23f, -1);
}

INLINE float block_at(const uint32_t *block, Vec3 at) {
    const uint32_t u = texture_fixed(at.x, BLOCK_SIDE);
    const uint32_t v = texture_fixed(at.y, BLOCK_SIDE);
    const uint32_t w = texture_fixed(at.z, BLOCK_SIDE);
    const uint32_t last = BLOCK_SIDE - 1;
    const uint32_t column = (v >> 8 & last) << BLOCK_BITS | (u >> 8 & last);
    const uint32_t under = block[(w >> 8 & last) << 2 * BLOCK_BITS | column];
    const uint32_t over = block[(((w >> 8) + 1) & last) << 2 * BLOCK_BITS | column];
    const uint32_t left = texture_blend(under & 0xff00ffu, over & 0xff00ffu, w);
    const uint32_t right = texture_blend(under >> 8 & 0xff00ffu, over >> 8 & 0xff00ffu, w);
    const uint32_t all = texture_blend(texture_blend(left & 0xffffu, right & 0xffffu, u),
                                       texture_blend(left >> 16, right >> 16, u), v);
    return fmaf((float)(int32_t)(all >> 1), 0x1p-30f, -1);
}

/* How much is kept of features of that size, when they are seen through a filter of that width. */
INLINE float texture_kept(float width_in_features) {
    return saturate(fmaf(width_in_features, -2.5f, 1.6f));
}
