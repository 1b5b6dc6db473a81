/* Flat maps of a planet, for patterns that are cheap on a plane. Each of the three axes has a
 * stereographic chart, which keeps shapes and serves the two faces of the cube on that axis. A
 * pattern is blended between charts over about its own size, so no seam shows and few packs need
 * more than one. Only kernels include this. */
#pragma once
#include "planet/site_pack.h"

enum { CHARTS = 3 };

typedef struct {
    double u[PACK], v[PACK]; /* in metres; on the first two charts v runs north */
    double within_m[PACK];   /* how far inside its face a site lies */
    double furthest_m;       /* the most of that */
} Chart;

KERNEL_FUNCTION void charts_of_sites(const Sites *sites, int first, double radius_m,
                                     Chart *charts) {
    for (int axis = 0; axis < CHARTS; axis++) {
        Chart *chart = &charts[axis];
        const double *out = (axis == 0 ? sites->x : axis == 1 ? sites->y : sites->z) + first;
        const double *right = (axis == 1 ? sites->x : sites->y) + first;
        const double *up = (axis == 2 ? sites->x : sites->z) + first;
        EACH_IN_PACK (k) {
            const double scale_m = 1.8 * radius_m / (1 + fabs(out[k]));
            chart->u[k] = scale_m * right[k];
            chart->v[k] = scale_m * up[k];
            chart->within_m[k] =
                0.7 * radius_m * (fabs(out[k]) - maxd(fabs(right[k]), fabs(up[k])));
        }
        chart->furthest_m = chart->within_m[0];
        for (int k = 1; k < PACK; k++) {
            chart->furthest_m = maxd(chart->furthest_m, chart->within_m[k]);
        }
    }
}

/* False if its weight is 0 for the whole pack, when blended over `blend_m` either side of its edge.
 */
KERNEL_INLINE bool chart_counts(const Chart *chart, double blend_m) {
    return chart->furthest_m > -1.01 * blend_m;
}

/* Two charts' weights sum to 1. */
KERNEL_INLINE double chart_weight(const Chart *chart, int k, double per_blend_m) {
    return eased(fmad(chart->within_m[k], 0.5 * per_blend_m, 0.5));
}

/* A square lattice on a chart, turned at random. */
typedef struct {
    double cosine, sine; /* over the side of a cell */
    uint32_t seed;
} Mesh2;

INLINE Mesh2 mesh2_new(uint32_t seed, double size_m) {
    const double t = hash_signed(seed);
    const double scale = 1 / (size_m * fmad(t, t, 1));
    const Mesh2 mesh = {scale * fmad(-t, t, 1), scale * 2 * t, seed};
    return mesh;
}

typedef struct {
    uint32_t cell; /* its number's low bits */
    float part;    /* from 0 to 1 */
} Mesh2Place;

typedef union {
    double value;
    uint64_t bits;
} DoubleBits;

/* Adding 1.5 × 2^52 rounds a number and leaves it in the low bits, however many cells there are. */
INLINE Mesh2Place mesh2_place(double cells) {
    DoubleBits rounded;
    rounded.value = cells + 0x1.8p52;
    const Mesh2Place place = {(uint32_t)rounded.bits,
                              (float)(cells - (rounded.value - 0x1.8p52)) + 0.5f};
    return place;
}

/* The hashes of the corners of the cell that a place lies in, by rows, and where it lies in it. */
typedef struct {
    uint32_t a, b, c, d;
    float x, y;
} Mesh2Cell;

/* The push is in cells. */
KERNEL_INLINE Mesh2Cell mesh2_cell(const Mesh2 *mesh, const Chart *chart, int k, float push_x,
                                   float push_y) {
    const Mesh2Place x =
        mesh2_place(fmad(chart->u[k], mesh->cosine, fmad(chart->v[k], mesh->sine, (double)push_x)));
    const Mesh2Place y = mesh2_place(
        fmad(chart->v[k], mesh->cosine, fmad(chart->u[k], -mesh->sine, (double)push_y)));
    const uint32_t left = x.cell * HASH_STEP_X + mesh->seed;
    const uint32_t low = y.cell * HASH_STEP_Y;
    const Mesh2Cell cell = {hash_mix(left ^ low),
                            hash_mix((left + HASH_STEP_X) ^ low),
                            hash_mix(left ^ (low + HASH_STEP_Y)),
                            hash_mix((left + HASH_STEP_X) ^ (low + HASH_STEP_Y)),
                            x.part,
                            y.part};
    return cell;
}

/* From -1 to 1, by a hash's bits from the nth highest down. */
INLINE float bits_signed(uint32_t hash, int n) {
    return (float)(int32_t)(hash << n) * 0x1p-31f;
}

INLINE float mesh2_corner(uint32_t hash, int channel, float x, float y) {
    return fmaf((float)(int32_t)(hash << 7 * channel), x,
                (float)(int32_t)(hash << (7 * channel + 4)) * y);
}

/* Gradient noise of mean 0 and deviation about 1. Channels 0 to 3 are unrelated. */
INLINE float mesh2_noise(Mesh2Cell cell, int channel) {
    const float across = cell.x * cell.x * fmaf(-2, cell.x, 3);
    const float low = mix(mesh2_corner(cell.a, channel, cell.x, cell.y),
                          mesh2_corner(cell.b, channel, cell.x - 1, cell.y), across);
    const float high = mix(mesh2_corner(cell.c, channel, cell.x, cell.y - 1),
                           mesh2_corner(cell.d, channel, cell.x - 1, cell.y - 1), across);
    return 5.6f * 0x1p-31f * mix(low, high, cell.y * cell.y * fmaf(-2, cell.y, 3));
}
