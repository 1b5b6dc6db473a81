/* Uploads samples, and takes the NaN out of them. */
#include "stack/upload.h"

#include "grid/voids.h"

Upload upload_plane(Device *device, const Plane *plane, bool has_voids, Edges edges) {
    const Grid grid = {.width = plane->width, .height = plane->height, .edges = edges};
    Upload upload = {.grid = grid, .values = DEVICE_NEW(device, float, grid_cells(grid))};
    device_upload(device, upload.values, plane->samples, plane_bytes(plane));
    if (has_voids) {
        upload.valid = DEVICE_NEW(device, float, grid_cells(grid));
        voids_find(device, upload.values, upload.valid, grid_cells(grid));
    }
    return upload;
}

Upload upload_heights(const Pass *pass, int which, Edges edges) {
    const Raster *file = pass->files[which];
    const Plane plane = {NULL, file->width, file->height, file->channels[0].samples};
    const Upload upload = upload_plane(pass->device, &plane, pass->has_voids[which], edges);
    if (upload.valid) {
        voids_bridge(pass->device, upload.values, upload.valid, upload.grid);
    }
    return upload;
}
