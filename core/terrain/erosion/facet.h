/* Slopes measured to the ring of a cell's neighbours, and not only to their centres, so that no
 * direction is favoured. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"

/* The lowest height from which a line of the given slope comes down on the edge between a side
 * neighbour, `run_m` away, and a corner one, a further `across_m` at right angles. */
INLINE float facet_height(float side_m, float corner_m, float run_m, float across_m, float slope) {
    const float most_tilt = slope * (across_m / length2(run_m, across_m));
    const float tilt = (side_m - corner_m) * (1 / across_m);
    const float used = clampf(tilt, 0, most_tilt);
    const float on_edge_m = fmaf(run_m, sqrtf(maxf(fmaf(slope, slope, -used * used), 0)), side_m);
    return tilt < most_tilt ? on_edge_m : fmaf(slope, length2(run_m, across_m), corner_m);
}

/* The least such height all round the cell, over `sign` times the field. */
INLINE float facets_lowest(Grid grid, const float *z, float sign, Cell c, float slope) {
    float lowest_m = 3e38f;
    UNROLL
    for (int side = -1; side <= 1; side += 2) {
        const float beside_m =
            minf(sign * z[grid_near(grid, c, side, -1)], sign * z[grid_near(grid, c, side, 1)]);
        const float abreast_m =
            minf(sign * z[grid_near(grid, c, -1, side)], sign * z[grid_near(grid, c, 1, side)]);
        lowest_m = minf(lowest_m, facet_height(sign * z[grid_near(grid, c, side, 0)], beside_m,
                                               grid.cell_x_m, grid.cell_y_m, slope));
        lowest_m = minf(lowest_m, facet_height(sign * z[grid_near(grid, c, 0, side)], abreast_m,
                                               grid.cell_y_m, grid.cell_x_m, slope));
    }
    return lowest_m;
}
