/* Sweeps reach a few cells, so wider forms are relaxed first, on coarser levels. */
#include "grid/relax.h"

#include "grid/field.h"
#include "grid/membrane.h"
#include "grid/relax_kernel.h"

enum { PLATE_SWEEPS = 24, TERRACE_SWEEPS = 96, COARSEST_SIDE = 8 };

static const float ANY_SLACK = 1e30f;

/* Keeps a plate from swinging far beyond its rim. */
static const float PLATE_TENSION = 0.02f;

/* Speeds the smoothing of the ledge that each contour leaves. */
static const float TERRACE_TENSION = 0.1f;

/* Leaves the result in `field`, since `count` is even. */
static void sweep(Device *device, float *field, relax_sweep_args args, int count) {
    const int mark = device_mark(device);
    float *buffers[] = {field, DEVICE_NEW(device, float, grid_cells(args.grid))};
    for (int i = 0; i < count; i++) {
        args.from = buffers[i % 2];
        args.to = buffers[(i + 1) % 2];
        device_run(device, &relax_sweep, &args, args.grid.width, args.grid.height);
    }
    device_release(device, mark);
}

void relax_as_plate(Device *device, float *field, const float *held, Grid grid) {
    const int mark = device_mark(device);
    float *anchor = field_new_copy(device, field, grid_cells(grid));
    if (mini(grid.width, grid.height) >= 2 * COARSEST_SIDE) {
        const int anchored = device_mark(device);
        const Grid half = grid_halved(grid);
        float *coarse = DEVICE_NEW(device, float, grid_cells(half));
        float *coarse_held = DEVICE_NEW(device, float, grid_cells(half));
        field_resample(device, coarse, half, field, grid);
        field_resample(device, coarse_held, half, held, grid);
        relax_as_plate(device, coarse, coarse_held, half);
        field_resample(device, field, grid, coarse, half);
        device_release(device, anchored);
    }
    sweep(device, field,
          (relax_sweep_args){.held = held,
                             .anchor = anchor,
                             .grid = grid,
                             .tension = PLATE_TENSION,
                             .slack = ANY_SLACK},
          PLATE_SWEEPS);
    device_release(device, mark);
}

/* The risers are contour lines. A membrane joins them, and a plate then rounds its folds. */
void relax_terraces(Device *device, float *height_m, Grid grid, float step_m) {
    const int mark = device_mark(device);
    const int cells = grid_cells(grid);
    float *stairs_m = field_new_copy(device, height_m, cells);
    float *held = DEVICE_NEW(device, float, cells);
    grid.cell_x_m = grid.cell_y_m = step_m;
    RUN_CELLS(device, risers_find, grid, .contours_m = height_m, .held = held, .height_m = stairs_m,
              .grid = grid);
    membrane_span(device, height_m, held, held, grid);
    RUN_CELLS(device, rough_find, grid, .held = held, .height_m = stairs_m, .grid = grid);
    sweep(device, height_m,
          (relax_sweep_args){.held = held,
                             .anchor = stairs_m,
                             .grid = grid,
                             .tension = TERRACE_TENSION,
                             .slack = step_m / 2},
          TERRACE_SWEEPS);
    device_release(device, mark);
}
