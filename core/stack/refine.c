/* Enlarges changes, and holds large forms in place. */
#include "stack/refine.h"

#include "grid/field.h"
#include "stack/blend_kernel.h"

/* Sediment this deep, in cell sizes, hides whatever detail is new on the level. */
static const float BURYING_CELLS = 0.25f;

void refine_begin(Device *device, Terrain *terrain, const Terrain *coarser_before,
                  const Terrain *coarser_after) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const Grid coarse = coarser_after->grid;
    const int cells = grid_cells(grid);
    float *coarse_change = DEVICE_NEW(device, float, grid_cells(coarse));
    float *change = DEVICE_NEW(device, float, cells);
    float *smooth_m = DEVICE_NEW(device, float, cells);
    field_resample(device, smooth_m, grid, coarser_before->fields[FIELD_HEIGHT], coarse);
    /* The height comes last, once its detail has been buried. */
    for (int f = FIELD_COUNT - 1; f >= 0; f--) {
        field_add(device, coarse_change, coarser_after->fields[f], -1, coarser_before->fields[f],
                  NO_LEAST, grid_cells(coarse));
        field_resample(device, change, grid, coarse_change, coarse);
        field_add(device, terrain->fields[f], terrain->fields[f], 1, change,
                  f == FIELD_HEIGHT ? NO_LEAST : 0, cells);
        if (f == FIELD_SEDIMENT) {
            RUN_LIST(device, detail_bury, cells, .height_m = terrain->fields[FIELD_HEIGHT],
                     .smooth_m = smooth_m, .cover_m = change,
                     .burying_m = BURYING_CELLS * grid_cell_m(grid));
        }
    }
    device_release(device, mark);
}

static Grid broad_grid(Grid grid, int width) {
    return (Grid){.width = (grid.width + width - 1) / width,
                  .height = (grid.height + width - 1) / width,
                  .edges = grid.edges};
}

int refine_broad_cells(const Pass *pass, int width) {
    return grid_cells(broad_grid(pass->terrain->grid, width));
}

float *refine_broad_forms(const Pass *pass, int width) {
    const Grid grid = pass->terrain->grid;
    const Grid broad = broad_grid(grid, width);
    float *broad_m = DEVICE_NEW(pass->device, float, grid_cells(broad));
    field_resample(pass->device, broad_m, broad, pass->terrain->fields[FIELD_HEIGHT], grid);
    return broad_m;
}

float *refine_drift(const Pass *pass, const float *broad_m, int width) {
    Device *device = pass->device;
    const Grid grid = pass->terrain->grid;
    const Grid broad = broad_grid(grid, width);
    float *drift_m = DEVICE_NEW(device, float, grid_cells(grid));
    float *broad_drift_m = refine_broad_forms(pass, width);
    field_add(device, broad_drift_m, broad_drift_m, -1, broad_m, NO_LEAST, grid_cells(broad));
    field_resample(device, drift_m, grid, broad_drift_m, broad);
    return drift_m;
}

int refine_steps(const Pass *pass, int count) {
    return maxi(1, floor_to_int(fmaf((float)count, pass->doublings, 0.5f)));
}
