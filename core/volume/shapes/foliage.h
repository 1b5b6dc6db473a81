/* The look of a tree's bark and leaves. Valid as C and as CUDA. */
#pragma once
#include "volume/shapes/standing.h"
#include "volume/shapes/textures.h"

/* How many lie side by side in a tree's reach. */
#define FURROWS_PER_REACH 58.0f
#define LEAFLETS_PER_REACH 24.0f
#define TUFTS_PER_REACH 38.0f

/* How one leaf differs from the mean of them all. */
typedef struct {
    float light, warm;
    Vec3 tilt;
} Leaflet;

/* Each node of a lattice has a flattened ball, which the crown's surface cuts to a leaf. The upper
 * ones hide the lower and catch more light, and between them is the dark of the crown. */
INLINE Leaflet leaflet_at(uint32_t seed, Vec3 at) {
    const Vec3 corner = {floorf(at.x), floorf(at.y), floorf(at.z)};
    const Vec3 within = vec3_sub(at, corner);
    Leaflet leaflet = {-0.8f, 0, {0, 0, 0}};
    float top = 0;
    ROLLED
    for (int k = 0; k < 8; k++) {
        const uint32_t luck = hash_mix(seed + (uint32_t)((int)corner.x + (k & 1)) * HASH_STEP_X +
                                       (uint32_t)((int)corner.y + (k >> 1 & 1)) * HASH_STEP_Y +
                                       (uint32_t)((int)corner.z + (k >> 2)) * HASH_STEP_Z);
        const Vec3 lie = vec3_scale(vec3((float)(int32_t)(luck << 6), (float)(int32_t)(luck << 12),
                                         (float)(int32_t)(luck << 18)),
                                    0x1p-31f);
        const Vec3 node = {(float)(k & 1), (float)(k >> 1 & 1), (float)(k >> 2)};
        const Vec3 off = brisk_step(vec3_sub(within, node), vec3(lie.y, lie.z, lie.x), 0.25f);
        const float across = brisk_dot(off, lie);
        const float out = fmaf(1.6f * across, across, brisk_dot(off, off)) * (1 / 0.56f);
        const float layer = hash_unit(luck);
        if (out < 1 && layer > top) {
            top = layer;
            leaflet.light = 1.1f * layer - 0.25f - 0.3f * out;
            leaflet.warm = 0.25f * lie.x;
            leaflet.tilt = vec3_scale(lie, 0.8f + (across > 0 ? 0.2f : -0.2f));
        }
    }
    return leaflet;
}

/* Leaves are darker deep in the crown and beneath it, where little light comes. */
OUTLINE Coating tree_coating(const Mottle *m, const Piece *piece, const Strewing *strewing) {
    const int number =
        standing_nearest(piece, strewing, m->at_m, 0, strewing->margin_m, ruler_safe(m->blur_m))
            .number;
    if (number < 0) {
        const Coating plain = {piece->albedo, {0, 0, 0}};
        return plain;
    }
    const Strewn *tree = &strewn_things(strewing)[number];
    const uint32_t luck = hash1(piece->seed, number);
    const Vec3 from_m = vec3_sub(m->at_m, tree->at_m);
    const TreeParts parts = tree_parts(tree, luck, from_m, ruler_safe(m->blur_m));
    if (parts.trunk < parts.crown) {
        const float per_m = FURROWS_PER_REACH / tree->reach_m;
        const float seen = blur_keeps(0.45f * per_m, m->blur_m);
        const Wobble bark = wobble_at(
            luck, vec3_step(from_m, tree->up, -0.85f * parts.height * tree->reach_m), per_m);
        const Coating trunk = {albedo_varied(vec3(0.12f, 0.085f, 0.055f), seen * bark.value, 0),
                               vec3_scale(bark.slope, 0.35f * seen)};
        return trunk;
    }
    const bool is_conifer = tree->trait > 0.5f;
    const float per_m = (is_conifer ? TUFTS_PER_REACH : LEAFLETS_PER_REACH) / tree->reach_m;
    const float seen = blur_keeps(0.7f * per_m, m->blur_m);
    const Leaflet none = {0, 0, {0, 0, 0}};
    const Leaflet leaflet = seen > 0 ? leaflet_at(luck, vec3_scale(from_m, per_m)) : none;
    const float sprays = simplex_at(luck + 1, from_m, LEAVES_PER_REACH / tree->reach_m) *
                         blur_keeps(LEAVES_PER_REACH / tree->reach_m, m->blur_m);
    const Vec3 own =
        albedo_varied(is_conifer ? vec3_mul(piece->albedo, vec3(0.5f, 0.6f, 0.9f)) : piece->albedo,
                      0.5f * hash_unit(luck) - 0.25f, 0.6f * hash_unit(luck << 8) - 0.2f);
    const Coating crown = {albedo_varied(vec3_scale(own, 1 + seen * leaflet.light),
                                         0.9f * sprays + 0.3f * parts.height - 0.1f,
                                         0.2f * sprays + seen * leaflet.warm),
                           vec3_scale(leaflet.tilt, seen)};
    return crown;
}
