/* The air in front of a camera, marched once along a lattice of its rays and kept at distances that
 * grow geometrically; or in a shell, only for rays that meet nothing. Valid as C and as CUDA. */
#pragma once
#include "render/air/veil.h"

enum { VEIL_SLICES = 48 };

typedef struct {
    Veil *veils;       /* by row, column and slice; NULL if every ray is to be marched by itself */
    int columns, rows; /* the corner nodes are the picture's corners */
    float near_m, octaves_a_slice;
} VeilGrid;

INLINE float veil_grid_distance_m(const VeilGrid *grid, float slice) {
    return grid->near_m * (math_exp2(slice * grid->octaves_a_slice) - 1);
}

INLINE Veil veil_grid_node(const VeilGrid *grid, int node, int slice, float deeper) {
    const Veil *veils = grid->veils + (node * VEIL_SLICES + slice);
    return veil_mix(veils[0], veils[1], deeper);
}

/* `across` and `down` run from 0 to 1 over the picture. */
INLINE Veil veil_grid_at(const VeilGrid *grid, float across, float down, float distance_m) {
    const TableSpot spot = table_spot(across, down, grid->columns, grid->rows);
    const float depth =
        minf(math_log2(1 + minf(distance_m / grid->near_m, 1e20f)) / grid->octaves_a_slice,
             VEIL_SLICES - 1.0001f);
    const int slice = (int)depth;
    const float deeper = depth - (float)slice;
    const int below = spot.first + grid->columns;
    return veil_mix(veil_mix(veil_grid_node(grid, spot.first, slice, deeper),
                             veil_grid_node(grid, spot.first + 1, slice, deeper), spot.across),
                    veil_mix(veil_grid_node(grid, below, slice, deeper),
                             veil_grid_node(grid, below + 1, slice, deeper), spot.across),
                    spot.up);
}

/* The same for a shell's, which has one slice. */
INLINE Veil veil_grid_sky(const VeilGrid *grid, float across, float down) {
    const TableSpot spot = table_spot(across, down, grid->columns, grid->rows);
    const Veil *above = grid->veils + spot.first;
    const Veil *below = above + grid->columns;
    return veil_mix(veil_mix(above[0], above[1], spot.across),
                    veil_mix(below[0], below[1], spot.across), spot.up);
}
