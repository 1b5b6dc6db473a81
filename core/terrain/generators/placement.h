/* Where a form stands on the map. On a wrapping map it has copies one map apart, and a layer
 * launches its kernel once for each that can reach a cell. Valid as C and as CUDA. */
#pragma once
#include "grid/offset.h"

enum { MOST_COPIES = 9 };

typedef struct {
    Grid grid;
    float east_m, north_m;     /* its middle */
    float sine, cosine;        /* of the compass direction of its y axis */
    int laps_east, laps_north; /* how many maps beyond the nearest copy this one lies */
} Placement;

/* A cell in the form's own axes. */
typedef struct {
    float x_m, y_m;
    float weight; /* 1, but falling to 0 a map and a half away, past which no copy is looked for */
} Placed;

INLINE float placement_weight(float offset_m, float length_m, Edges edges) {
    return edges == EDGES_WRAP ? smoothstep(1.5f, 1, fabsf(offset_m) / length_m) : 1;
}

/* The shift moves the cell, and so bends the form. */
INLINE Placed placement_find(const Placement *p, Cell c, float shift_east_m, float shift_north_m) {
    const Grid grid = p->grid;
    const float width_m = grid_side_x_m(grid);
    const float height_m = grid_side_y_m(grid);
    const Vec3 nearest = offset_from(grid, c, p->east_m - shift_east_m, p->north_m - shift_north_m);
    const float east_m = fmaf((float)p->laps_east, width_m, nearest.x);
    const float north_m = fmaf((float)p->laps_north, height_m, nearest.y);
    const Placed placed = {fmaf(east_m, p->cosine, -north_m * p->sine),
                           fmaf(east_m, p->sine, north_m * p->cosine),
                           placement_weight(east_m, width_m, grid.edges) *
                               placement_weight(north_m, height_m, grid.edges)};
    return placed;
}
