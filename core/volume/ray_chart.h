/* A sculpture's distance on a lattice, which lets rays cross empty space without asking the shapes.
 * Valid as C and as CUDA. */
#pragma once
#include "volume/voxels.h"

/* With this much doubt, in cells, a cell may hold something thin. */
#define CHART_DELICATE 0.3f

typedef struct {
    float *gaps_m; /* at each node; NULL if there is no chart */
    float
        *doubts_m; /* by which the distance may fall short of their blend, in the cell from there */
    Vec3 low_m;    /* the first node */
    float cell_m, per_m;
    int columns, rows, layers; /* of nodes */
} RayChart;

typedef struct {
    float gap_m, doubt_m;
    Vec3 gradient;
} ChartReading;

INLINE int ray_chart_nodes(const RayChart *chart) {
    return chart->columns * chart->rows * chart->layers;
}

INLINE Vec3 ray_chart_place(const RayChart *chart, int x, int y, int z) {
    return vec3_step(chart->low_m, vec3((float)x, (float)y, (float)z), chart->cell_m);
}

/* In cells from the first node. */
INLINE Vec3 ray_chart_locate(const RayChart *chart, Vec3 at_m) {
    return vec3_scale(vec3_sub(at_m, chart->low_m), chart->per_m);
}

INLINE bool ray_chart_covers(const RayChart *chart, Vec3 cells) {
    return minf(minf(cells.x, cells.y), cells.z) >= 0 && cells.x < (float)(chart->columns - 1) &&
           cells.y < (float)(chart->rows - 1) && cells.z < (float)(chart->layers - 1);
}

/* Where it covers. */
INLINE ChartReading ray_chart_read(const RayChart *chart, Vec3 cells) {
    const int x = (int)cells.x;
    const int y = (int)cells.y;
    const int z = (int)cells.z;
    const Vec3 in = vec3(cells.x - (float)x, cells.y - (float)y, cells.z - (float)z);
    const int node = (z * chart->rows + y) * chart->columns + x;
    float rises[4];
    float edges[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        const float *pair =
            chart->gaps_m + (node + ((k >> 1) * chart->rows + (k & 1)) * chart->columns);
        rises[k] = pair[1] - pair[0];
        edges[k] = fmaf(in.x, rises[k], pair[0]);
    }
    const float under = mix(edges[0], edges[1], in.y);
    const float over = mix(edges[2], edges[3], in.y);
    const Vec3 rise = vec3(mix(mix(rises[0], rises[1], in.y), mix(rises[2], rises[3], in.y), in.z),
                           mix(edges[1] - edges[0], edges[3] - edges[2], in.z), over - under);
    const ChartReading reading = {mix(under, over, in.z), chart->doubts_m[node],
                                  vec3_scale(rise, chart->per_m)};
    return reading;
}
