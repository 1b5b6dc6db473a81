/* A bilinear patch is highest at a corner, so node = max(its four corners, or its four children)
 * bounds the surface exactly (Tevs et al. 2008). */
#include "render/ground/pyramid_kernel.h"

#include "device/dialect.h"

GRID_KERNEL(pyramid_base) {
    const Corners at = patch_corners(a->grid, c.x, c.y);
    const float *z = a->heights;
    a->maxima[c.i] = maxf(maxf(z[at.nw], z[at.ne]), maxf(z[at.sw], z[at.se]));
}

GRID_KERNEL(pyramid_halve) {
    const int west = 2 * c.x;
    const int east = mini(west + 1, a->fine_width - 1);
    const int north = 2 * c.y * a->fine_width;
    const int south = mini(2 * c.y + 1, a->fine_height - 1) * a->fine_width;
    const float *z = a->fine;
    a->coarse[c.i] =
        maxf(maxf(z[north + west], z[north + east]), maxf(z[south + west], z[south + east]));
}

RAGGED_KERNEL(pyramid_plant, 3) {
    a->maxima[c.i] += patch_is_wooded(a->cover, patch_corners(a->grid, c.x, c.y)) ? a->tall_m : 0;
}

SCATTER_KERNEL(border_count_dry, 5) {
    const Grid grid = a->grid;
    const int x = mini(i, grid.width - 1);
    const int y = mini(i, grid.height - 1);
    const float *z = a->heights;
    const float highest_m =
        maxf(maxf(z[grid_index(grid, x, 0)], z[grid_index(grid, x, grid.height - 1)]),
             maxf(z[grid_index(grid, 0, y)], z[grid_index(grid, grid.width - 1, y)]));
    if (highest_m >= grid_sea_m(grid)) {
        atomic_add_32(a->count, 1);
    }
}
