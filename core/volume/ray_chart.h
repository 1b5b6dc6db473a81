/* A sculpture's distance on a lattice, which lets rays cross empty space without asking the shapes.
 * Valid as C and as CUDA. */
#pragma once
#include "math/brisk.h"
#include "volume/voxels.h"

/* With this much doubt, in cells, a cell may hold something thin. */
#define CHART_DELICATE 0.3f

/* The distance is taken to be no steeper than this many times the chart's. */
#define CHART_STEEPER 1.15f

/* Nodes in a box. In memory x runs fastest, then y, then z. */
typedef struct {
    Vec3 low_m; /* the first node */
    float cell_m, per_m;
    int columns, rows, layers;
} NodeBox;

typedef struct {
    NodeBox box;
    float *gaps_m; /* at each node; NULL if there is no chart */
    /* How far the distance may fall short of their blend, in the cell from there. Where that is far
     * from matter, it is negative: the step that is safe from anywhere in the cell. */
    float *doubts_m;
} RayChart;

typedef struct {
    float gap_m, doubt_m;
    Vec3 gradient;
} ChartReading;

INLINE int node_box_count(const NodeBox *box) {
    return box->columns * box->rows * box->layers;
}

INLINE int node_box_index(const NodeBox *box, int x, int y, int z) {
    return (z * box->rows + y) * box->columns + x;
}

INLINE Vec3 node_box_place(const NodeBox *box, int node) {
    const int line = node / box->columns;
    const int layer = line / box->rows;
    return vec3_step(box->low_m,
                     vec3((float)(node % box->columns), (float)(line % box->rows), (float)layer),
                     box->cell_m);
}

/* In cells from the first node. */
INLINE Vec3 node_box_locate(const NodeBox *box, Vec3 at_m) {
    return vec3_scale(vec3_sub(at_m, box->low_m), box->per_m);
}

INLINE bool node_box_covers(const NodeBox *box, Vec3 cells) {
    return minf(minf(cells.x, cells.y), cells.z) >= 0 && cells.x < (float)(box->columns - 1) &&
           cells.y < (float)(box->rows - 1) && cells.z < (float)(box->layers - 1);
}

/* Both are for where it covers. The first is 0 near matter. */
INLINE float ray_chart_free_m(const RayChart *chart, Vec3 cells) {
    const int node = node_box_index(&chart->box, (int)cells.x, (int)cells.y, (int)cells.z);
    return chart->doubts_m ? maxf(-chart->doubts_m[node], 0) : 0;
}

INLINE ChartReading ray_chart_read(const RayChart *chart, Vec3 cells) {
    const int x = (int)cells.x;
    const int y = (int)cells.y;
    const int z = (int)cells.z;
    const Vec3 in = vec3(cells.x - (float)x, cells.y - (float)y, cells.z - (float)z);
    const int node = node_box_index(&chart->box, x, y, z);
    float rises[4];
    float edges[4];
    UNROLL
    for (int k = 0; k < 4; k++) {
        const float *pair = chart->gaps_m + (node + node_box_index(&chart->box, 0, k & 1, k >> 1));
        rises[k] = pair[1] - pair[0];
        edges[k] = fmaf(in.x, rises[k], pair[0]);
    }
    const float under = mix(edges[0], edges[1], in.y);
    const float over = mix(edges[2], edges[3], in.y);
    const Vec3 rise = vec3(mix(mix(rises[0], rises[1], in.y), mix(rises[2], rises[3], in.y), in.z),
                           mix(edges[1] - edges[0], edges[3] - edges[2], in.z), over - under);
    const ChartReading reading = {mix(under, over, in.z), maxf(chart->doubts_m[node], 0),
                                  vec3_scale(rise, chart->box.per_m)};
    return reading;
}

INLINE float chart_steepness(ChartReading reading, float most) {
    return clampf(CHART_STEEPER * brisk_length(reading.gradient), 1, most);
}
