/* Lakes and streams as a picture shows them: shores and banks that are smooth curves between the
 * cells. Valid as C and as CUDA. */
#pragma once
#include "math/noise.h"
#include "render/ground/heightfield.h"

#define REACH_STEPS 64.0f     /* to a cell, in its ends */
#define REACH_WIDTHS 32768.0f /* to a cell, in its width */
#define LAKE_LEAST_M 1.2f     /* a hollow that is shallower has silted up */
#define LAKE_FAR_M (-6.0f)    /* the depth of cells far from any */
#define STREAM_FAR_M 1e9f

/* The straight piece of stream that leaves a cell. */
typedef struct __attribute__((aligned(8))) {
    int8_t from_x, from_y, to_x, to_y; /* from the cell's middle */
    uint16_t half_width;
    uint16_t around; /* a bit for each of the 4 × 4 cells round its patch that has a reach */
} StreamReach;

/* Each has one item a cell, or is NULL. */
typedef struct {
    const StreamReach *reaches;
    const float *lake_m; /* its depth; on its shores, less than 0 by their height above it */
} Waters;

typedef struct {
    float depth_m; /* not above 0 outside it */
    float sag_m;   /* what the smooth surface must lose for the lake to be level up to its shore */
} Lake;

INLINE Lake lake_at(const Waters *waters, Grid grid, Spot spot) {
    Lake lake = {LAKE_FAR_M, 0};
    const Corners at = patch_corners(grid, spot.x.patch, spot.y.patch);
    const float *z = waters->lake_m;
    if (!z || (z[at.nw] == LAKE_FAR_M && z[at.ne] == LAKE_FAR_M && z[at.sw] == LAKE_FAR_M &&
               z[at.se] == LAKE_FAR_M)) {
        return lake;
    }
    const Spline x = heightfield_spline(spot.x, grid.width, grid.edges);
    const Spline y = heightfield_spline(spot.y, grid.height, grid.edges);
    float under_m = 0;
    float over_m = 0;
    UNROLL
    for (int n = 0; n < 16; n++) {
        const float depth_m = z[y.sample[n / 4] * grid.width + x.sample[n % 4]];
        under_m += y.value[n / 4] * x.value[n % 4] * maxf(depth_m, 0);
        over_m += y.value[n / 4] * x.value[n % 4] * maxf(-depth_m, 0);
    }
    lake.depth_m = under_m - over_m - LAKE_LEAST_M;
    lake.sag_m = minf(under_m, over_m);
    return lake;
}

/* The stream whose bank is nearest. */
typedef struct {
    float ashore_m; /* from that bank: negative in the water, and STREAM_FAR_M if there is none */
    float half_width_m;
    float east_m, north_m; /* to its middle */
} Stream;

INLINE Stream stream_at(const Waters *waters, Grid grid, Spot spot) {
    Stream stream = {STREAM_FAR_M, 0, 0, 0};
    uint32_t around =
        waters->reaches ? waters->reaches[spot.y.patch * grid.width + spot.x.patch].around : 0;
    if (!around) {
        return stream;
    }
    /* Meanders hide the corners between reaches. */
    const float column = (float)spot.x.patch + spot.x.within;
    const float row = (float)spot.y.patch + spot.y.within;
    const float x = spot.x.within + 0.22f * noise_perlin(21, 0.75f * column, 0.75f * row);
    const float y =
        spot.y.within + 0.22f * noise_perlin(22, 0.75f * column + 0.5f, 0.75f * row + 0.5f);
    const float cell_m = grid_cell_m(grid);
    for (int n = 0; around; n++, around >>= 1) {
        if (!(around & 1)) {
            continue;
        }
        const int dx = n % 4 - 1;
        const int dy = n / 4 - 1;
        const StreamReach reach =
            waters->reaches[grid_index(grid, spot.x.patch + dx, spot.y.patch + dy)];
        const float run_x = (float)(reach.to_x - reach.from_x) / REACH_STEPS;
        const float run_y = (float)(reach.to_y - reach.from_y) / REACH_STEPS;
        const float off_x = x - (float)dx - (float)reach.from_x / REACH_STEPS;
        const float off_y = y - (float)dy - (float)reach.from_y / REACH_STEPS;
        const float t =
            saturate((off_x * run_x + off_y * run_y) / maxf(run_x * run_x + run_y * run_y, 1e-6f));
        const float east_m = spot.x.sense * (t * run_x - off_x) * grid.cell_x_m;
        const float north_m = spot.y.sense * (off_y - t * run_y) * grid.cell_y_m;
        const float half_width_m = (float)reach.half_width / REACH_WIDTHS * cell_m;
        const Stream other = {length2(east_m, north_m) - half_width_m, half_width_m, east_m,
                              north_m};
        stream = other.ashore_m < stream.ashore_m ? other : stream;
    }
    return stream;
}

/* The width of each of its banks. */
INLINE float stream_bank_m(Stream stream, float cell_m) {
    return minf(0.04f * cell_m + 1.2f * stream.half_width_m, 0.4f * cell_m);
}

/* 0 in the water, and 1 past its banks. */
INLINE float waters_dry(Lake lake, Stream stream, float cell_m) {
    return smoothstep(-LAKE_LEAST_M + 0.9f, 0.5f * LAKE_FAR_M, lake.depth_m) *
           smoothstep(0, stream_bank_m(stream, cell_m), stream.ashore_m);
}
