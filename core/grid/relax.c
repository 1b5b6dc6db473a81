/* Sweeps reach a few cells, so wider forms are relaxed first, on coarser levels. */
#include "grid/relax.h"

#include "grid/field.h"
#include "grid/relax_kernel.h"

enum { MEMBRANE_SWEEPS = 12, PLATE_SWEEPS = 32, COARSEST_SIDE = 8 };

/* Keeps a plate from swinging far beyond its rim. */
static const float PLATE_TENSION = 0.02f;

/* In steps. Rounding alone bends a plane by under two. */
static const float ROUNDING_BEND = 2.5f;

/* Leaves the result in `field`, since `count` is even. With no anchor, each sweep has its own. */
static void sweep(Device *device, float *field, relax_sweep_args args, int count) {
    const int mark = device_mark(device);
    float *buffers[] = {field, DEVICE_NEW(device, float, grid_cells(args.grid))};
    const float *anchor = args.anchor;
    for (int i = 0; i < count; i++) {
        args.from = buffers[i % 2];
        args.to = buffers[(i + 1) % 2];
        args.anchor = anchor ? anchor : args.from;
        device_run(device, &relax_sweep, &args, args.grid.width, args.grid.height);
    }
    device_release(device, mark);
}

void relax_as_membrane(Device *device, float *field, const float *held, Grid grid) {
    sweep(device, field,
          (relax_sweep_args){.held = held, .grid = grid, .tension = 1, .slack = -NO_LEAST / 2},
          MEMBRANE_SWEEPS);
}

void relax_as_plate(Device *device, float *field, const float *held, Grid grid, float slack) {
    const int mark = device_mark(device);
    float *anchor = DEVICE_NEW(device, float, grid_cells(grid));
    device_copy(device, anchor, field, grid_cells(grid));
    if (mini(grid.width, grid.height) >= 2 * COARSEST_SIDE) {
        const int anchored = device_mark(device);
        const Grid half = grid_halved(grid);
        float *coarse = DEVICE_NEW(device, float, grid_cells(half));
        float *coarse_held = DEVICE_NEW(device, float, grid_cells(half));
        field_resample(device, coarse, half, field, grid);
        field_resample(device, coarse_held, half, held, grid);
        relax_as_plate(device, coarse, coarse_held, half, slack / 2);
        field_resample(device, field, grid, coarse, half);
        device_release(device, anchored);
    }
    sweep(
        device, field,
        (relax_sweep_args){
            .held = held, .anchor = anchor, .grid = grid, .tension = PLATE_TENSION, .slack = slack},
        PLATE_SWEEPS);
    device_release(device, mark);
}

void relax_terraces(Device *device, float *height_m, Grid grid, float step_m) {
    const int mark = device_mark(device);
    float *held = DEVICE_NEW(device, float, grid_cells(grid));
    RUN_CELLS(device, rough_find, grid, .held = held, .height_m = height_m, .grid = grid,
              .most_bend_m = ROUNDING_BEND * step_m);
    relax_as_plate(device, height_m, held, grid, step_m / 2);
    device_release(device, mark);
}
