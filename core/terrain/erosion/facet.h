/* Slopes measured to the ring of a cell's neighbours, and not only to their centres, so that no
 * direction is favoured. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"
#include "math/brisk.h"

/* The edges that lie across one axis: `run_m` from the cell, and as far as a corner. */
typedef struct {
    float run_m, corner_m;
    float per_across_m, across_share; /* 1 over their length, and it over corner_m */
} Facet;

typedef struct {
    Facet x, y;
} Facets;

INLINE Facet facet_of(float run_m, float across_m) {
    const float corner_m = length2(run_m, across_m);
    const Facet facet = {run_m, corner_m, 1 / across_m, across_m / corner_m};
    return facet;
}

/* For the host, since each of a GPU's threads would work them out again. */
INLINE Facets facets_of(Grid grid) {
    const Facets facets = {facet_of(grid.cell_x_m, grid.cell_y_m),
                           facet_of(grid.cell_y_m, grid.cell_x_m)};
    return facets;
}

/* The lowest height from which a line of the given slope comes down on the edge between a side
 * neighbour and a corner one. */
INLINE float facet_height(Facet facet, float side_m, float corner_m, float slope) {
    const float most_tilt = slope * facet.across_share;
    const float tilt = (side_m - corner_m) * facet.per_across_m;
    const float used = maxf(tilt, 0);
    const float on_edge_m =
        fmaf(facet.run_m, brisk_root_or_zero(fmaf(slope, slope, -used * used)), side_m);
    return tilt < most_tilt ? on_edge_m : fmaf(slope, facet.corner_m, corner_m);
}

/* The least such height all round the cell, over `sign` times the field. */
INLINE float facets_lowest(Grid grid, Facets facets, const float *z, float sign, Cell c,
                           float slope) {
    float lowest_m = 3e38f;
    UNROLL
    for (int side = -1; side <= 1; side += 2) {
        const float beside_m = brisk_min(sign * z[grid_near(grid, c, side, -1)],
                                         sign * z[grid_near(grid, c, side, 1)]);
        const float abreast_m = brisk_min(sign * z[grid_near(grid, c, -1, side)],
                                          sign * z[grid_near(grid, c, 1, side)]);
        lowest_m = brisk_min(lowest_m, facet_height(facets.x, sign * z[grid_near(grid, c, side, 0)],
                                                    beside_m, slope));
        lowest_m = brisk_min(lowest_m, facet_height(facets.y, sign * z[grid_near(grid, c, 0, side)],
                                                    abreast_m, slope));
    }
    return lowest_m;
}
