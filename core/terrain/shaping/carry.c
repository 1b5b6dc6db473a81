/* Resamples one field at a time. */
#include "terrain/shaping/carry.h"

#include "grid/field.h"
#include "terrain/shaping/carry_kernel.h"
#include "terrain/shaping/gaussian.h"

void terrain_carry(Device *device, const Terrain *terrain, const float *from_x, const float *from_y,
                   float smoothing_m) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    float *source = DEVICE_NEW(device, float, grid_cells(grid));
    for (int f = 0; f <= FIELD_COUNT; f++) {
        float *field = f == FIELD_COUNT ? terrain->valid : terrain->fields[f];
        if (!field || !(f == FIELD_HEIGHT || f == FIELD_COUNT || terrain->has_history)) {
            continue;
        }
        if (smoothing_m > 0) {
            gaussian_smooth(device, source, field, grid, smoothing_m);
        } else {
            device_copy(device, source, field, grid_cells(grid));
        }
        RUN_CELLS(device, field_fetch, grid, .to = field, .from = source, .from_x = from_x,
                  .from_y = from_y, .grid = grid, .least = f == FIELD_HEIGHT ? NO_LEAST : 0);
    }
    device_release(device, mark);
}
