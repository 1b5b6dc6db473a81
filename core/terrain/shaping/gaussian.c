/* A wide Gaussian is applied on a grid reduced until it spans a few cells, and enlarged again. */
#include "terrain/shaping/gaussian.h"

#include "grid/field.h"
#include "terrain/shaping/gaussian_kernel.h"

/* The widest deviation, in cells, that the taps hold. */
static const float MOST_CELLS = GAUSSIAN_REACH / 3.2f;
/* What averaging over a cell adds to the variance. */
static const float CELL_VARIANCE = 1.0f / 12;

/* Fills the weights for one axis, and returns the number of cells that it is reduced to. */
static int axis_plan(GaussianPass *pass, int size, float deviation_cells) {
    const float shrink = MOST_CELLS / maxf(deviation_cells, MOST_CELLS);
    const int reduced = maxi(1, floor_to_int((float)size * shrink));
    const float ratio = (float)reduced / (float)size;
    const float deviation = minf(deviation_cells * ratio, MOST_CELLS);
    const float variance = maxf(deviation * deviation - CELL_VARIANCE * (1 - ratio * ratio), 1e-6f);
    float sum = 1;
    for (int tap = 1; tap <= GAUSSIAN_REACH; tap++) {
        pass->weights[tap - 1] = flush_tiny(math_exp(-0.5f * (float)(tap * tap) / variance));
        sum = fmaf(2, pass->weights[tap - 1], sum);
    }
    for (int tap = 0; tap < GAUSSIAN_REACH; tap++) {
        pass->weights[tap] /= sum;
    }
    return reduced;
}

void gaussian_smooth(Device *device, float *to, const float *from, Grid grid, float deviation_m) {
    const int mark = device_mark(device);
    GaussianPass rows = {.edges = grid.edges};
    GaussianPass columns = {.edges = grid.edges};
    Grid small = grid;
    small.width = axis_plan(&rows, grid.width, deviation_m / grid.cell_x_m);
    small.height = axis_plan(&columns, grid.height, deviation_m / grid.cell_y_m);
    float *reduced = DEVICE_NEW(device, float, grid_cells(small));
    float *between = DEVICE_NEW(device, float, grid_cells(small));
    field_resample(device, reduced, small, from, grid);
    rows.from = columns.to = reduced;
    columns.from = rows.to = between;
    rows.size = rows.width = columns.width = small.width;
    columns.size = small.height;
    device_run(device, &gaussian_rows, &rows, small.width, small.height);
    device_run(device, &gaussian_columns, &columns, small.width, small.height);
    field_resample(device, to, grid, reduced, small);
    device_release(device, mark);
}
