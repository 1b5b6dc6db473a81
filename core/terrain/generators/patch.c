/* Resamples a height file. */
#include "terrain/generators/patch.h"

#include "grid/field.h"
#include "stack/upload.h"

Patch patch_new(const Pass *pass, int which, Grid grid) {
    Device *device = pass->device;
    const Patch patch = {.grid = grid,
                         .height_m = DEVICE_NEW(device, float, grid_cells(grid)),
                         .valid = DEVICE_NEW(device, float, grid_cells(grid))};
    const int mark = device_mark(device);
    const Upload upload = upload_heights(pass, which, grid.edges);
    field_resample(device, patch.height_m, grid, upload.values, upload.grid);
    if (upload.valid) {
        field_resample(device, patch.valid, grid, upload.valid, upload.grid);
    } else {
        field_fill(device, patch.valid, 1, grid_cells(grid));
    }
    device_release(device, mark);
    return patch;
}
