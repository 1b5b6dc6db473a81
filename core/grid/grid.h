/* The shape of a field: a dense array of width × height samples, north row first. Each sample is
 * the centre of its cell. Valid as C and as CUDA. */
#pragma once
#include "device/kernel.h"
#include "math/scalar.h"
#include "math/vector.h"

/* Water and sediment leave through an open edge, stop at a closed one, and cross a wrapping one. */
typedef enum { EDGES_OPEN, EDGES_CLOSED, EDGES_WRAP } Edges;

/* All ground under its level is sea, where rivers end. */
typedef struct {
    int present;
    float level_m;
} Sea;

typedef struct {
    int width, height;
    float cell_x_m, cell_y_m;
    Edges edges;
    Sea sea;
} Grid;

/* Under any ground if there is no sea. */
INLINE float grid_sea_m(Grid grid) {
    return grid.sea.present ? grid.sea.level_m : -3e38f;
}

#define RUN_CELLS(device, kernel, grid, ...)                                                       \
    RUN_GRID(device, kernel, (grid).width, (grid).height, __VA_ARGS__)

INLINE int grid_cells(Grid grid) {
    return grid.width * grid.height;
}

/* For resampling only: its cell sizes are not adjusted. */
INLINE Grid grid_halved(Grid grid) {
    grid.width = (grid.width + 1) / 2;
    grid.height = (grid.height + 1) / 2;
    return grid;
}

/* The side of a square cell of the same area. */
INLINE float grid_cell_m(Grid grid) {
    return sqrtf(grid.cell_x_m * grid.cell_y_m);
}

/* A cell's shorter side, and its longer. */
INLINE float grid_cell_least_m(Grid grid) {
    return minf(grid.cell_x_m, grid.cell_y_m);
}

INLINE float grid_cell_most_m(Grid grid) {
    return maxf(grid.cell_x_m, grid.cell_y_m);
}

/* From the west edge to the east, and from the north to the south. */
INLINE float grid_side_x_m(Grid grid) {
    return (float)grid.width * grid.cell_x_m;
}

INLINE float grid_side_y_m(Grid grid) {
    return (float)grid.height * grid.cell_y_m;
}

/* The longer side. */
INLINE float grid_extent_m(Grid grid) {
    return maxf(grid_side_x_m(grid), grid_side_y_m(grid));
}

/* A position in cells, as metres east and north of the middle. */
INLINE Vec3 grid_place(Grid grid, float x, float y, float height_m) {
    return vec3((x - 0.5f * (float)(grid.width - 1)) * grid.cell_x_m,
                (0.5f * (float)(grid.height - 1) - y) * grid.cell_y_m, height_m);
}

/* Brings a coordinate at most `size` beyond either end back, by wrapping or by mirroring. */
INLINE int grid_fold(int at, int size, Edges edges) {
    const int below = edges == EDGES_WRAP ? at + size : -1 - at;
    const int above = edges == EDGES_WRAP ? at - size : 2 * size - 1 - at;
    return clampi(at < 0 ? below : at >= size ? above : at, 0, size - 1);
}

INLINE int grid_index(Grid grid, int x, int y) {
    return grid_fold(y, grid.height, grid.edges) * grid.width +
           grid_fold(x, grid.width, grid.edges);
}

/* The index of a stencil's neighbour. Beyond an edge the grid is mirrored, unless it wraps. */
INLINE int grid_near(Grid grid, Cell c, int dx, int dy) {
    return c.inner ? (c.y + dy) * grid.width + c.x + dx : grid_index(grid, c.x + dx, c.y + dy);
}

/* Rise over run, towards the east and the south. */
typedef struct {
    float x, y;
} Gradient;

/* Horn's 3 × 3 differences (Horn 1981), one-sided at an edge. For a stencil of reach 1. */
INLINE Gradient grid_gradient(Grid grid, const float *z, Cell c) {
    const float nw = z[grid_near(grid, c, -1, -1)];
    const float ne = z[grid_near(grid, c, 1, -1)];
    const float sw = z[grid_near(grid, c, -1, 1)];
    const float se = z[grid_near(grid, c, 1, 1)];
    const float across = z[grid_near(grid, c, 1, 0)] - z[grid_near(grid, c, -1, 0)];
    const float down = z[grid_near(grid, c, 0, 1)] - z[grid_near(grid, c, 0, -1)];
    const bool bounded = !c.inner && grid.edges != EDGES_WRAP;
    const float run_x = bounded && (c.x == 0 || c.x == grid.width - 1) ? 4.0f : 8.0f;
    const float run_y = bounded && (c.y == 0 || c.y == grid.height - 1) ? 4.0f : 8.0f;
    const Gradient gradient = {
        fmaf(2, across, (ne - nw) + (se - sw)) * (1 / (run_x * grid.cell_x_m)),
        fmaf(2, down, (sw - nw) + (se - ne)) * (1 / (run_y * grid.cell_y_m))};
    return gradient;
}

/* Catmull-Rom through four evenly spaced values, between the middle two. */
INLINE float cubic(float before, float from, float to, float after, float t) {
    const float third = fmaf(3, from - to, after - before);
    const float second = (before - from) + (to - from) - third;
    return fmaf(0.5f * t, fmaf(t, fmaf(t, third, second), to - before), from);
}

/* Bicubic, at a position in cells; (0, 0) is the centre of the first. */
INLINE float grid_sample(Grid grid, const float *field, float x, float y) {
    const int x0 = floor_to_int(x);
    const int y0 = floor_to_int(y);
    const float tx = x - (float)x0;
    const bool is_inner = x0 > 0 && y0 > 0 && x0 < grid.width - 2 && y0 < grid.height - 2;
    float rows[4];
    if (is_inner) {
        UNROLL
        for (int j = 0; j < 4; j++) {
            const float *at = field + ((y0 - 1 + j) * grid.width + x0);
            rows[j] = cubic(at[-1], at[0], at[1], at[2], tx);
        }
    } else {
        UNROLL
        for (int j = 0; j < 4; j++) {
            const int row = y0 - 1 + j;
            rows[j] = cubic(field[grid_index(grid, x0 - 1, row)], field[grid_index(grid, x0, row)],
                            field[grid_index(grid, x0 + 1, row)],
                            field[grid_index(grid, x0 + 2, row)], tx);
        }
    }
    return cubic(rows[0], rows[1], rows[2], rows[3], y - (float)y0);
}
