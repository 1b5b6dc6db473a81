/* How a layer that reshapes the ground, and simulates nothing, keeps its cover in step. Valid as C
 * and as CUDA. */
#pragma once
#include "grid/grid.h"

typedef struct {
    float *height_m, *sediment_m;
} Ground;

#define GROUND_OF(terrain)                                                                         \
    ((Ground){.height_m = (terrain)->fields[FIELD_HEIGHT],                                         \
              .sediment_m = (terrain)->fields[FIELD_SEDIMENT]})

/* A cut takes loose cover first. Ground that rises carries its cover with it. */
INLINE void ground_set(Ground ground, int cell, float height_m) {
    const float cut_m = maxf(ground.height_m[cell] - height_m, 0);
    ground.sediment_m[cell] = maxf(ground.sediment_m[cell] - cut_m, 0);
    ground.height_m[cell] = height_m;
}

/* The shortest way to `offset_m` along an axis of that length, which on a wrapping map may cross
 * the edge. */
INLINE float offset_nearest(float offset_m, float length_m, Edges edges) {
    const float laps = edges == EDGES_WRAP ? floorf(offset_m / length_m + 0.5f) : 0;
    return fmaf(-laps, length_m, offset_m);
}

/* Metres east and north from a place to a cell, the shortest way. */
INLINE Vec3 offset_from(Grid grid, Cell c, float east_m, float north_m) {
    const Vec3 place = grid_place(grid, (float)c.x, (float)c.y, 0);
    return vec3(offset_nearest(place.x - east_m, (float)grid.width * grid.cell_x_m, grid.edges),
                offset_nearest(place.y - north_m, (float)grid.height * grid.cell_y_m, grid.edges),
                0);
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
