/* A solid that is given as a grid of densities. Valid as C and as CUDA. */
#pragma once
#include "volume/piece.h"

/* Its distance changes by at most one step from cell to cell, along each of three axes. */
#define LUMP_STEEPNESS 1.7321f

/* The cells' densities follow it in the pool, and then their distances. The outermost are empty.
 * The middle of the first is the piece's centre, and they run along the piece's axes. */
typedef struct {
    int size[3];
    Vec3 step_m;
    float threshold_kg_m3;
} Lump;

INLINE int lump_cells(const Lump *lump) {
    return lump->size[0] * lump->size[1] * lump->size[2];
}

INLINE const float *lump_densities(const Lump *lump) {
    return (const float *)(lump + 1);
}

/* Whole numbers are the middles of cells. */
INLINE Vec3 lump_locate(const Lump *lump, Vec3 own_m) {
    return vec3(own_m.x / lump->step_m.x, own_m.y / lump->step_m.y, own_m.z / lump->step_m.z);
}

/* The eight cells about a point, or about the nearest place that has eight. */
typedef struct {
    int first;
    Vec3 shares;
    Vec3 past_m;
} LumpSpot;

INLINE LumpSpot lump_spot(const Lump *lump, Vec3 own_m) {
    const Vec3 at = lump_locate(lump, own_m);
    const Vec3 within = vec3(clampf(at.x, 0, (float)(lump->size[0] - 1)),
                             clampf(at.y, 0, (float)(lump->size[1] - 1)),
                             clampf(at.z, 0, (float)(lump->size[2] - 1)));
    const int x = mini((int)within.x, lump->size[0] - 2);
    const int y = mini((int)within.y, lump->size[1] - 2);
    const int z = mini((int)within.z, lump->size[2] - 2);
    const LumpSpot spot = {(z * lump->size[1] + y) * lump->size[0] + x,
                           vec3_sub(within, vec3((float)x, (float)y, (float)z)),
                           vec3_mul(vec3_sub(at, within), lump->step_m)};
    return spot;
}

INLINE int lump_corner(const Lump *lump, int k) {
    return ((k >> 2) * lump->size[1] + (k >> 1 & 1)) * lump->size[0] + (k & 1);
}

/* The point is in the piece's own axes, as for the next. */
OUTLINE float lump_distance_m(const Lump *lump, Vec3 own_m) {
    const LumpSpot spot = lump_spot(lump, own_m);
    const float *distances_m = lump_densities(lump) + lump_cells(lump) + spot.first;
    const Vec3 t = spot.shares;
    float sum_m = 0;
    UNROLL
    for (int k = 0; k < 8; k++) {
        sum_m += (k & 1 ? t.x : 1 - t.x) * (k & 2 ? t.y : 1 - t.y) * (k & 4 ? t.z : 1 - t.z) *
                 distances_m[lump_corner(lump, k)];
    }
    const float past_m2 = vec3_dot(spot.past_m, spot.past_m);
    return past_m2 > 0 ? sqrtf(sum_m * sum_m + past_m2) : sum_m;
}

/* Of the matter at a point. A cell at the surface is partly empty, so there the densest counts. */
OUTLINE float lump_density_kg_m3(const Lump *lump, Vec3 own_m) {
    const LumpSpot spot = lump_spot(lump, own_m);
    const float *densities = lump_densities(lump) + spot.first;
    float least = densities[0];
    float most = lump->threshold_kg_m3;
    for (int k = 0; k < 8; k++) {
        least = minf(least, densities[lump_corner(lump, k)]);
        most = maxf(most, densities[lump_corner(lump, k)]);
    }
    const int nearest =
        (spot.shares.x > 0.5f) + 2 * (spot.shares.y > 0.5f) + 4 * (spot.shares.z > 0.5f);
    return least > lump->threshold_kg_m3 ? densities[lump_corner(lump, nearest)] : most;
}
