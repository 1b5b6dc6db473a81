/* A terrain's surface as rays see it: bilinear patches between the samples, under a pyramid of
 * their maxima. It has no border: beyond the map it repeats, mirrored unless the grid wraps or
 * it is an island. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "math/vector.h"

enum { HEIGHTFIELD_MAX_LEVELS = 16 };

typedef struct {
    const float *heights;
    const float *maxima; /* level 0 has one for each patch, and each next is half as wide */
    Grid grid;
    int patches_x, patches_y;
    int levels;
    int level_start[HEIGHTFIELD_MAX_LEVELS];
    float low_m, high_m;
    float east_m, north_m; /* of its middle */
    float radius_m;        /* of the planet that it is laid on */
    int alone; /* it does not repeat: rays miss all beyond its border, and spots stop there */
} Heightfield;

/* A coordinate, in cells, brought back onto the map. */
typedef struct {
    int patch;
    float within; /* from 0 to 1 */
    float sense;  /* -1 in a mirror image */
} Fold;

typedef struct {
    Fold x, y;
} Spot;

INLINE int level_side(int patches, int level) {
    return ((patches - 1) >> level) + 1;
}

INLINE bool is_on_map(Grid grid, float east_m, float north_m) {
    const Vec3 corner_m = grid_place(grid, 0, 0, 0);
    return fabsf(east_m) <= -corner_m.x && fabsf(north_m) <= corner_m.y;
}

INLINE Fold heightfield_fold(float at, int patches, Edges edges) {
    const float side = (float)patches;
    Fold fold;
    fold.sense = 1;
    if (at < 0 || at > side) {
        const float period = edges == EDGES_WRAP ? side : 2 * side;
        at = clampf(at - period * floorf(at / period), 0, period);
        fold.sense = at > side ? -1.0f : 1.0f;
        at = at > side ? period - at : at;
    }
    fold.patch = mini((int)at, patches - 1);
    fold.within = at - (float)fold.patch;
    return fold;
}

/* The inverse of grid_place. */
INLINE Spot heightfield_spot(const Heightfield *field, float east_m, float north_m) {
    const Grid grid = field->grid;
    east_m -= field->east_m;
    north_m -= field->north_m;
    if (field->alone) {
        const Vec3 corner_m = grid_place(grid, 0, 0, 0);
        east_m = clampf(east_m, corner_m.x, -corner_m.x);
        north_m = clampf(north_m, -corner_m.y, corner_m.y);
    }
    Spot spot;
    spot.x = heightfield_fold(0.5f * (float)(grid.width - 1) + east_m / grid.cell_x_m,
                              field->patches_x, grid.edges);
    spot.y = heightfield_fold(0.5f * (float)(grid.height - 1) - north_m / grid.cell_y_m,
                              field->patches_y, grid.edges);
    return spot;
}

/* The indices of a patch's samples. */
typedef struct {
    int nw, ne, sw, se;
} Corners;

INLINE Corners patch_corners(Grid grid, int x, int y) {
    const int east = x + 1 < grid.width ? x + 1 : 0;
    const int north = y * grid.width;
    const int south = y + 1 < grid.height ? north + grid.width : 0;
    const Corners corners = {north + x, north + east, south + x, south + east};
    return corners;
}

/* The heights at a patch's corners. */
typedef struct {
    float nw, ne, sw, se;
} PatchHeights;

INLINE PatchHeights patch_heights(const Heightfield *field, Corners at) {
    const float *z = field->heights;
    const PatchHeights heights = {z[at.nw], z[at.ne], z[at.sw], z[at.se]};
    return heights;
}

INLINE float spot_blend(Spot spot, float nw, float ne, float sw, float se) {
    const float north = nw + spot.x.within * (ne - nw);
    const float south = sw + spot.x.within * (se - sw);
    return north + spot.y.within * (south - north);
}

INLINE float heightfield_height(const Heightfield *field, Spot spot) {
    const PatchHeights z =
        patch_heights(field, patch_corners(field->grid, spot.x.patch, spot.y.patch));
    return spot_blend(spot, z.nw, z.ne, z.sw, z.se);
}

/* The smooth surface that shading uses in place of the patches. */
typedef struct {
    float height_m;
    float rise_east, rise_north;
    float bend_m; /* how far the patches near by stray from one plane */
} Lie;

typedef struct {
    int sample[4];
    float value[4], slope[4];
} Spline;

/* Catmull-Rom's weights, and their derivatives. */
INLINE Spline heightfield_spline(Fold fold, int size, Edges edges) {
    const float t = fold.within;
    const bool wraps = edges == EDGES_WRAP;
    Spline spline;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const int at = fold.patch - 1 + k;
        const int back = at < 0 ? (wraps ? at + size : -at) : wraps ? at - size : 2 * size - 2 - at;
        spline.sample[k] = at >= 0 && at < size ? at : clampi(back, 0, size - 1);
    }
    spline.value[0] = t * (t * (1 - 0.5f * t) - 0.5f);
    spline.value[1] = t * t * (1.5f * t - 2.5f) + 1;
    spline.value[2] = t * (t * (2 - 1.5f * t) + 0.5f);
    spline.value[3] = t * t * (0.5f * t - 0.5f);
    spline.slope[0] = t * (2 - 1.5f * t) - 0.5f;
    spline.slope[1] = t * (4.5f * t - 5);
    spline.slope[2] = t * (4 - 4.5f * t) + 0.5f;
    spline.slope[3] = t * (1.5f * t - 1);
    return spline;
}

INLINE Lie heightfield_lie(const Heightfield *field, Spot spot) {
    const Grid grid = field->grid;
    const Spline x = heightfield_spline(spot.x, grid.width, grid.edges);
    const Spline y = heightfield_spline(spot.y, grid.height, grid.edges);
    const float datum = field->heights[y.sample[1] * grid.width + x.sample[1]];
    float z[4][4];
    float above = 0;
    float across = 0;
    float down = 0;
    UNROLL
    for (int j = 0; j < 4; j++) {
        float value = 0;
        float slope = 0;
        UNROLL
        for (int k = 0; k < 4; k++) {
            z[j][k] = field->heights[y.sample[j] * grid.width + x.sample[k]] - datum;
            value += x.value[k] * z[j][k];
            slope += x.slope[k] * z[j][k];
        }
        above += y.value[j] * value;
        across += y.value[j] * slope;
        down += y.slope[j] * value;
    }
    float bends[2][2];
    UNROLL
    for (int j = 1; j < 3; j++) {
        UNROLL
        for (int k = 1; k < 3; k++) {
            bends[j - 1][k - 1] = fabsf(z[j][k - 1] + z[j][k + 1] - 2 * z[j][k]) +
                                  fabsf(z[j - 1][k] + z[j + 1][k] - 2 * z[j][k]);
        }
    }
    Lie lie;
    lie.height_m = datum + above;
    lie.rise_east = spot.x.sense * across / grid.cell_x_m;
    lie.rise_north = -spot.y.sense * down / grid.cell_y_m;
    lie.bend_m = spot_blend(spot, bends[0][0], bends[0][1], bends[1][0], bends[1][1]);
    return lie;
}
