/* A coarser grid over the same ground, for a simulation whose forms are many cells wide. */
#pragma once
#include "grid/grid.h"

static inline int coarse_side(int cells, float cell_m, float least_cell_m) {
    return clampi(floor_to_int((float)cells * cell_m / least_cell_m + 0.5f), 1, cells);
}

/* Along an axis whose cells are that large already, it is the same. */
static inline Grid coarse_grid(Grid grid, float least_cell_m) {
    Grid coarse = grid;
    coarse.width = coarse_side(grid.width, grid.cell_x_m, least_cell_m);
    coarse.height = coarse_side(grid.height, grid.cell_y_m, least_cell_m);
    coarse.cell_x_m *= (float)grid.width / (float)coarse.width;
    coarse.cell_y_m *= (float)grid.height / (float)coarse.height;
    return coarse;
}
