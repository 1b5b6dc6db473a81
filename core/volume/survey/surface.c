/* Launches the searches for the surface. */
#include "volume/survey/surface.h"

#include "base/memory.h"
#include "grid/reduce.h"
#include "grid/voids.h"

#include <stdlib.h>

/* That gives about two samples to a cell on the equator of a fitted body. */
enum { ROWS_A_CELL = 2 };

/* The usual cost of the points, for a plan that cannot count them. */
static const double POINTS_NS_A_ROW = 8000;

static Spinner spinner_of(const Volume *volume, Vec3d center_m) {
    const double period_s = volume->design->keys.spin_period_s;
    const double spin = isnan(period_s) ? 0 : 2 * PRECISE_PI / period_s;
    return (Spinner){.center_m = center_m,
                     .spin2_s2 = spin * spin,
                     .view = psi_view(volume->psi),
                     .sculpture = sculptor_on_device(&volume->sculptor)};
}

Relief surface_relief(const Volume *volume, Vec3d center_m) {
    Device *device = volume->device;
    const int height = ROWS_A_CELL * volume->voxels.side;
    Relief relief = {.grid = {.width = 2 * height, .height = height, .cell_x_m = 1, .cell_y_m = 1}};
    const int cells = grid_cells(relief.grid);
    relief.valid = DEVICE_NEW(device, float, cells);
    /* A face that lies on the grid's wall is still a surface. */
    const Cuboid within = cuboid_grown(voxels_bounds(volume->voxels), volume->voxels.cell_m / 2);
    relief_trace_args args = {.valid = relief.valid,
                              .height = height,
                              .within = within,
                              .spinner = spinner_of(volume, center_m)};
    for (ReliefPlane plane = 0; plane < RELIEF_PLANES; plane++) {
        args.planes[plane] = relief.planes[plane] = DEVICE_NEW(device, float, cells);
    }
    device_run(device, &relief_trace, &args, relief.grid.width, height);
    relief.void_count = cells - (int)field_sum(device, relief.valid, cells);
    for (ReliefPlane plane = 0; plane < RELIEF_PLANES && relief.void_count > 0; plane++) {
        voids_bridge(device, relief.planes[plane], relief.valid, relief.grid);
    }
    return relief;
}

/* Fills in how many lie before each row, and returns the count of all. */
static int64_t crossings_number(Device *device, Insides insides, int64_t *before) {
    const int rows = insides.side * insides.side;
    int *on_device = DEVICE_NEW(device, int, rows);
    int *counts = memory_new((size_t)rows, sizeof *counts);
    int64_t *sums = memory_new((size_t)rows, sizeof *sums);
    RUN_LIST(device, crossings_count, rows, .counts = on_device, .insides = insides);
    device_download(device, counts, on_device, sizeof *counts * (size_t)rows);
    int64_t total = 0;
    for (int row = 0; row < rows; row++) {
        sums[row] = total;
        total += counts[row];
    }
    device_upload(device, before, sums, sizeof *sums * (size_t)rows);
    free(sums);
    free(counts);
    return total;
}

void surface_visit(const Volume *volume, Vec3d center_m, SurfaceVisitor *visit, void *context) {
    Device *device = volume->device;
    const int mark = device_mark(device);
    const Voxels voxels = volume->voxels;
    const int rows = voxels.side * voxels.side;
    const int room = mini(3 * rows, SURFACE_POINTS_AT_ONCE);
    const Spinner spinner = spinner_of(volume, center_m);
    Insides insides = {.side = voxels.side, .words_a_row = (voxels.side + 31) / 32};
    insides.bits = device_alloc_zeros(device, rows * insides.words_a_row);
    int64_t *before = DEVICE_NEW(device, int64_t, rows);
    SurfacePoint *on_device = DEVICE_NEW(device, SurfacePoint, room);
    SurfacePoint *points = memory_new((size_t)room, sizeof *points);
    RUN_LIST(device, insides_mark, voxels_count(voxels), .insides = insides,
             .density_kg_m3 = volume->density_kg_m3, .spinner = spinner);
    const int64_t total = crossings_number(device, insides, before);
    device_plan_more(device, POINTS_NS_A_ROW * rows);
    for (int64_t first = 0; first < total; first += room) {
        const int count = total - first < room ? (int)(total - first) : room;
        RUN_LIST(device, crossings_feel, count, .points = on_device, .before = before,
                 .first = first, .insides = insides, .spinner = spinner);
        device_download(device, points, on_device, sizeof *points * (size_t)count);
        visit(context, points, count);
    }
    free(points);
    device_release(device, mark);
}
