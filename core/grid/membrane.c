/* Pull and push: the pegs are halved in size until they cover all, and each gap then starts from
 * the enlarged level above it, and is relaxed. */
#include "grid/membrane.h"

#include "grid/membrane_kernel.h"

enum { SWEEP_PAIRS = 6 };

void membrane_span(Device *device, float *field, const float *held, const float *pegs, Grid grid) {
    if (grid_cells(grid) == 1) {
        return;
    }
    const int mark = device_mark(device);
    const Grid half = grid_halved(grid);
    float *coarse = DEVICE_NEW(device, float, grid_cells(half));
    float *coarse_pegs = DEVICE_NEW(device, float, grid_cells(half));
    RUN_CELLS(device, pegs_halve, half, .coarse = coarse, .coarse_pegs = coarse_pegs,
              .field = field, .pegs = pegs, .grid = grid);
    membrane_span(device, coarse, coarse_pegs, coarse_pegs, half);
    RUN_CELLS(device, gaps_start, half, .field = field, .held = held, .coarse = coarse,
              .grid = grid, .half = half);
    device_release(device, mark);

    float *other = DEVICE_NEW(device, float, grid_cells(grid));
    for (int i = 0; i < SWEEP_PAIRS; i++) {
        RUN_CELLS(device, gaps_relax, grid, .to = other, .from = field, .held = held, .grid = grid);
        RUN_CELLS(device, gaps_relax, grid, .to = field, .from = other, .held = held, .grid = grid);
    }
    device_release(device, mark);
}
