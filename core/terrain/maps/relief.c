/* Suits a shaded relief's exaggeration, contours and rivers to the terrain, and draws it. */
#include "terrain/maps/relief.h"

#include "grid/field.h"
#include "grid/reduce.h"
#include "terrain/maps/drainage.h"
#include "terrain/maps/occlusion.h"
#include "terrain/maps/relief_kernel.h"

/* Lines are a cell wide on maps up to this size, and keep their share of larger ones. */
static const float PENS_A_SIDE = 1400;

/* Gentle land is shaded as if its mean slope were nearer this. */
static const float WELL_SHADED_SLOPE = 0.55f;
static const float MOST_EXAGGERATION = 6;

/* Contours lie at least so many pens apart on the mean slope, within limits on their count before
 * the interval is rounded up. */
static const float CONTOURS_APART = 4.5f;
static const float FEWEST_CONTOURS = 12;
static const float MOST_CONTOURS = 60;

/* A river starts where this share of the map drains, and at least so many cells. */
static const float SPRING_SHARE = 0.0005f;
static const float SPRING_LEAST_CELLS = 60;
static const float RIVER_WANDER = 0.6f;

static const float DEEP_LEAST_M = 150;

float contour_interval_m(float least_m) {
    const int steps[] = {1, 2, 5};
    const int64_t longest_mm = 1000000000000;
    for (int64_t decade_mm = 1;; decade_mm *= 10) {
        for (int k = 0; k < 3; k++) {
            const float interval_m = (float)((double)(steps[k] * decade_mm) / 1000);
            if (interval_m >= least_m || decade_mm == longest_mm) {
                return interval_m;
            }
        }
    }
}

static float mean_slope(Device *device, const Terrain *terrain) {
    uint32_t *on_device = DEVICE_NEW(device, uint32_t, 2);
    uint32_t sum_and_count[2];
    device_fill(device, on_device, 0, 2);
    RUN_LIST(device, relief_survey, TILT_SIDE * TILT_SIDE, .sum_and_count = on_device,
             .height_m = terrain->fields[FIELD_HEIGHT], .grid = terrain->grid);
    device_download(device, sum_and_count, on_device, sizeof sum_and_count);
    return (float)sum_and_count[0] / (TILT_UNITS * maxf((float)sum_and_count[1], 1));
}

static relief_draw_args style_for(Device *device, const Terrain *terrain) {
    const Grid grid = terrain->grid;
    const Extremes all = field_extremes(device, terrain->fields[FIELD_HEIGHT], grid_cells(grid));
    const float low_m = maxf(all.low, grid_sea_m(grid));
    const float relief_m = maxf(all.high - low_m, 0);
    const float slope = mean_slope(device, terrain);
    const float pen = maxf((float)maxi(grid.width, grid.height) / PENS_A_SIDE, 1);
    const float legible_m = CONTOURS_APART * pen * slope * grid_cell_m(grid);
    return (relief_draw_args){
        .grid = grid,
        .tints = span_of(low_m, low_m + maxf(relief_m, sqrtf(relief_m * ALL_TINTS_M))),
        .depths = span_of(0, maxf(low_m - all.low, DEEP_LEAST_M)),
        .exaggeration = clampf(WELL_SHADED_SLOPE / maxf(slope, 1e-3f), 1, MOST_EXAGGERATION),
        .interval_m = contour_interval_m(
            clampf(legible_m, relief_m / MOST_CONTOURS, relief_m / FEWEST_CONTOURS)),
        .puddle_m = PUDDLE_IN_RELIEFS * relief_m,
        .pen = pen};
}

Waterways relief_waterways(Device *device, const Terrain *terrain, float pen,
                           float *const scratch[2]) {
    const int cells = grid_cells(terrain->grid);
    const Drainage drainage = map_route(device, terrain, RIVER_WANDER, scratch[0]);
    drainage_accumulate(device, &drainage, scratch[1]);
    float *level_m = field_new_copy(device, scratch[0], cells);
    uint64_t *paper = DEVICE_NEW(device, uint64_t, cells);
    device_fill(device, paper, UINT32_MAX, 2 * cells);
    RUN_LIST(device, relief_rivers, cells, .paper = paper, .receivers = drainage.receivers,
             .area_m2 = scratch[1], .graph = drainage.graph, .pen = pen,
             .spring_m2 = maxf(SPRING_SHARE * (float)cells, SPRING_LEAST_CELLS) *
                          graph_largest_area_m2(drainage.graph));
    return (Waterways){level_m, paper};
}

void map_relief(Device *device, const Terrain *terrain, bool lakes, float *rgb[3]) {
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    relief_draw_args draw = style_for(device, terrain);

    /* The planes serve as scratch while memory is tightest. */
    const Waterways ways = relief_waterways(device, terrain, draw.pen, rgb);
    float *open = DEVICE_NEW(device, float, cells);
    map_occlusion(device, terrain, open);

    draw.red = rgb[0];
    draw.green = rgb[1];
    draw.blue = rgb[2];
    draw.height_m = terrain->fields[FIELD_HEIGHT];
    draw.snow_m = terrain->has_history ? terrain->fields[FIELD_SNOW] : NULL;
    draw.level_m = ways.level_m;
    draw.open = open;
    draw.paper = ways.paper;
    draw.lakes = lakes;
    device_run(device, &relief_draw, &draw, grid.width, grid.height);
    device_release(device, mark);
}
