/* Ways between places and cells, which on a wrapping map may cross the edge. Valid as C and as
 * CUDA. */
#pragma once
#include "grid/grid.h"

/* The shortest way to `offset_m` along an axis of that length. */
INLINE float offset_nearest(float offset_m, float length_m, Edges edges) {
    const float laps = edges == EDGES_WRAP ? floorf(offset_m / length_m + 0.5f) : 0;
    return fmaf(-laps, length_m, offset_m);
}

/* The coordinate in cells of a place `offset_m` from the middle of an axis, brought onto the grid.
 */
INLINE float offset_in_cells(float offset_m, float cell_m, int size, Edges edges) {
    const float half = 0.5f * (float)size;
    return clampf(offset_nearest(offset_m, (float)size * cell_m, edges) / cell_m, -half, half) +
           (half - 0.5f);
}

/* Metres east and north from a place to a cell, the shortest way. */
INLINE Vec3 offset_from(Grid grid, Cell c, float east_m, float north_m) {
    const Vec3 place = grid_place(grid, (float)c.x, (float)c.y, 0);
    return vec3(offset_nearest(place.x - east_m, grid_side_x_m(grid), grid.edges),
                offset_nearest(place.y - north_m, grid_side_y_m(grid), grid.edges), 0);
}

/* A step of up to `size` cells along an axis, cut short at an edge that does not wrap. */
INLINE int step_within(int at, int step, int size, Edges edges) {
    const int slack = edges == EDGES_WRAP ? size : 0;
    return clampi(at + step, -slack, size - 1 + slack) - at;
}

/* The cell that such steps reach. Unlike grid_index, many of these in one body still vectorise. */
INLINE int step_index(Grid grid, Cell c, int dx, int dy) {
    const int x = c.x + dx;
    const int y = c.y + dy;
    return (y + (y < 0 ? grid.height : 0) - (y >= grid.height ? grid.height : 0)) * grid.width + x +
           (x < 0 ? grid.width : 0) - (x >= grid.width ? grid.width : 0);
}
