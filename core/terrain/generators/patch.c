/* Uploads a height file. */
#include "terrain/generators/patch.h"

#include "grid/field.h"

Patch patch_new(Device *device, const Raster *file, Grid grid) {
    const Patch patch = {.grid = grid,
                         .height_m = DEVICE_NEW(device, float, grid_cells(grid)),
                         .valid = DEVICE_NEW(device, float, grid_cells(grid))};
    const int mark = device_mark(device);
    const Grid whole = {.width = file->width, .height = file->height, .edges = grid.edges};
    float *samples = DEVICE_NEW(device, float, grid_cells(whole));
    float *present = DEVICE_NEW(device, float, grid_cells(whole));
    device_upload(device, samples, file->channels[0].samples,
                  sizeof(float) * raster_cell_count(file));
    field_find_voids(device, samples, present, grid_cells(whole));
    field_bridge_voids(device, samples, present, whole);
    field_resample(device, patch.height_m, grid, samples, whole);
    field_resample(device, patch.valid, grid, present, whole);
    device_release(device, mark);
    return patch;
}
