/* Finds the copies of a placed form. */
#include "terrain/generators/placing.h"

#include "grid/field.h"

Copies copies_of(Grid grid, const double center_m[2], float rotation_deg, float half_x_m,
                 float half_y_m) {
    Placement placement = {.grid = grid,
                           .east_m = (float)center_m[0],
                           .north_m = (float)center_m[1],
                           .sine = math_sin(rotation_deg * RADIANS_PER_DEGREE),
                           .cosine = math_cos(rotation_deg * RADIANS_PER_DEGREE)};
    const float reach_east_m =
        fabsf(placement.cosine) * half_x_m + fabsf(placement.sine) * half_y_m;
    const float reach_north_m =
        fabsf(placement.sine) * half_x_m + fabsf(placement.cosine) * half_y_m;
    const bool wraps = grid.edges == EDGES_WRAP;
    const int east = wraps && 2 * reach_east_m > grid_side_x_m(grid);
    const int north = wraps && 2 * reach_north_m > grid_side_y_m(grid);
    Copies copies = {0};
    for (placement.laps_north = -north; placement.laps_north <= north; placement.laps_north++) {
        for (placement.laps_east = -east; placement.laps_east <= east; placement.laps_east++) {
            copies.each[copies.count++] = placement;
        }
    }
    return copies;
}

void copies_run(Device *device, const Copies *copies, const Kernel *kernel, const void *args,
                Placement *placement) {
    for (int i = 0; i < copies->count; i++) {
        *placement = copies->each[i];
        device_run(device, kernel, args, placement->grid.width, placement->grid.height);
    }
}

float *heights_cleared(const Pass *pass) {
    float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    field_fill(pass->device, height_m, 0, grid_cells(pass->terrain->grid));
    return height_m;
}
