/* An angular lump, such as a stone or a raft of ice: the space under a few planes. Valid as C and
 * as CUDA. */
#pragma once
#include "planet/bands/airless/balls.h"

enum { BLOCK_SIDES = 7 };

/* Over x and y in the radii of its disc. A side is 0 along its foot. */
typedef struct {
    Vec3d centre, x, y;
    Vec3d sides[BLOCK_SIDES]; /* the rise along x and along y, and the height in the middle */
} Block;

/* Its sides face all round, at uneven angles, and slope by `gentlest` to `steepest`. */
INLINE Block block_of_disc(const Disc *disc, double gentlest, double steepest) {
    const Basis axes = basis_by_luck(disc->centre, disc->luck);
    const double narrow = mixd(1, 1.55, luck_draw(disc->luck, 1));
    const double cosine = 0.6234898; /* of a seventh of a turn */
    const double sine = 0.7818315;
    Block block;
    block.centre = disc->centre;
    block.x = vec3d_scale(axes.x, 1 / disc->reach);
    block.y = vec3d_scale(axes.y, narrow / disc->reach);
    Vec3d out = {1, 0, 0};
    for (int n = 0; n < BLOCK_SIDES; n++) {
        const uint32_t luck = hash1(~disc->luck, n);
        const double skew = 0.4 * hash_signed(luck);
        const double slope = mixd(gentlest, steepest, fabs(hash_signed(luck << 10)));
        block.sides[n] =
            vec3d(-slope * fmad(-skew, out.y, out.x), -slope * fmad(skew, out.x, out.y),
                  slope * fmad(0.17, hash_signed(luck << 20), 0.76));
        out = vec3d(cosine * out.x - sine * out.y, sine * out.x + cosine * out.y, 0);
    }
    return block;
}

/* x and y, each held within ±2, and 1. */
INLINE Vec3d block_place(const Block *block, Vec3d direction) {
    const Vec3d apart = vec3d_sub(direction, block->centre);
    return vec3d(clampd(vec3d_dot(apart, block->x), -2, 2),
                 clampd(vec3d_dot(apart, block->y), -2, 2), 1);
}

/* Of the lowest side, in radii: below 0 outside. */
INLINE double block_height(const Block *block, Vec3d place) {
    double height = vec3d_dot(block->sides[0], place);
    UNROLL
    for (int n = 1; n < BLOCK_SIDES; n++) {
        height = mind(height, vec3d_dot(block->sides[n], place));
    }
    return height;
}
