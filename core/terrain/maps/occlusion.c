/* Lays out the samples along each direction in which the horizon is sought. */
#include "terrain/maps/occlusion.h"

#include "grid/field.h"
#include "terrain/maps/occlusion_kernel.h"

enum { DIRECTIONS = 16 };

/* How far the horizon is sought, as a share of the map's longer side. */
static const float REACH = 0.125f;

static int margin_along(Grid grid, int size, float cell_m) {
    return clampi(floor_to_int(REACH * grid_extent_m(grid) / cell_m) + 1, 1, size);
}

/* Strides lengthen evenly in ratio, and each direction has its own, so that no ridge leaves rings.
 */
static void strides_lay(horizon_add_args *sweep, int margin_x, int margin_y, float stagger) {
    const Grid grid = sweep->grid;
    const float cells_x = sweep->east / grid.cell_x_m;
    const float cells_y = sweep->south / grid.cell_y_m;
    const float step_m = 1 / maxf(fabsf(cells_x), fabsf(cells_y));
    const float reach_m = minf((float)margin_x / fabsf(cells_x), (float)margin_y / fabsf(cells_y));
    const float most_steps = maxf(minf(reach_m, REACH * grid_extent_m(grid)) / step_m, 1);
    float steps = 0;
    for (int s = 0; s < HORIZON_STRIDES; s++) {
        const float spaced = math_pow(most_steps, ((float)s + stagger) / HORIZON_STRIDES);
        steps = minf(maxf(steps + 1, floorf(spaced)), floorf(most_steps));
        const float along_m = steps * step_m;
        const int dx = clampi(floor_to_int(along_m * cells_x + 0.5f), -margin_x, margin_x);
        const int dy = clampi(floor_to_int(along_m * cells_y + 0.5f), -margin_y, margin_y);
        sweep->offsets[s] = dy * sweep->pitch + dx;
        sweep->aside_east_m[s] = (float)dx * grid.cell_x_m - along_m * sweep->east;
        sweep->aside_south_m[s] = (float)dy * grid.cell_y_m - along_m * sweep->south;
        sweep->per_m[s] = 1 / along_m;
    }
}

void map_occlusion(Device *device, const Terrain *terrain, float *open) {
    const float golden_share = 0.618034f;
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const int margin_x = margin_along(grid, grid.width, grid.cell_x_m);
    const int margin_y = margin_along(grid, grid.height, grid.cell_y_m);
    const int pitch = grid.width + 2 * margin_x;
    const int rows = grid.height + 2 * margin_y;
    float *padded_m = DEVICE_NEW(device, float, (size_t)pitch *(size_t)rows);
    RUN_GRID(device, horizon_pad, pitch, rows, .padded_m = padded_m,
             .height_m = terrain->fields[FIELD_HEIGHT], .grid = grid, .margin_x = margin_x,
             .margin_y = margin_y);
    field_fill(device, open, 0, grid_cells(grid));
    for (int d = 0; d < DIRECTIONS; d++) {
        const float angle = ((float)d + 0.5f) * (2 * MATH_PI / DIRECTIONS);
        const float stagger = (float)d * golden_share;
        horizon_add_args sweep = {.open = open,
                                  .height_m = terrain->fields[FIELD_HEIGHT],
                                  .padded_m = padded_m,
                                  .grid = grid,
                                  .first = margin_y * pitch + margin_x,
                                  .pitch = pitch,
                                  .east = math_cos(angle),
                                  .south = math_sin(angle),
                                  .share = 1.0f / DIRECTIONS};
        strides_lay(&sweep, margin_x, margin_y, stagger - floorf(stagger));
        device_run(device, &horizon_add, &sweep, grid.width, grid.height);
    }
    device_release(device, mark);
}
