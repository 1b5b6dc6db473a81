/* Routes the water, and has the heights follow the routes. */
#include "terrain/shaping/outflow.h"

#include "grid/drainage.h"
#include "grid/reduce.h"
#include "terrain/shaping/outflow_kernel.h"

/* Keeps outlets from running along the grid. */
static const float WANDER = 0.8f;

/* A whole number of the steps that a float can take at any height that may be reached, so that sums
 * of it do not round away. */
static float fall_exact(float fall_m, Extremes heights_m) {
    const uint32_t exponent = 0x7f800000u;
    const float tallest_m = maxf(maxf(-heights_m.low, heights_m.high), 1);
    const float step_m = float_from_bits(float_bits(tallest_m) & exponent) * 0x1p-22f;
    return step_m * maxf(floorf(fall_m / step_m + 0.5f), 2);
}

void outflow_make(Device *device, float *to_m, const Terrain *terrain, Remedy remedy, float grade,
                  uint32_t seed) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const float *height_m = terrain->fields[FIELD_HEIGHT];
    const int cells = grid_cells(grid);
    const Drainage drainage = drainage_new(device,
                                           (Drainage){.graph = {grid},
                                                      .height_m = height_m,
                                                      .wander = WANDER,
                                                      .seed = seed,
                                                      .outside = terrain->outside},
                                           NULL);
    const float fall_m =
        fall_exact(grade * grid_cell_m(grid), field_extremes(device, height_m, cells));
    device_copy(device, to_m, height_m, cells);
    RUN_LIST(device, routes_grade, cells, .height_m = to_m, .receivers = drainage.receivers,
             .fall_m = fall_m, .cuts = remedy == OUTFLOW_CUT);
    device_release(device, mark);
}
