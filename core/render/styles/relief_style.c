/* The style relief: a map in the Swiss manner, on its own ground. It has the relief map's tints and
 * rivers, but is shaded and contoured for each pixel. On a planet it is that map alone. */
#include "grid/reduce.h"
#include "render/ground/waters_build.h"
#include "render/styles/drape_kernel.h"
#include "render/styles/lamps.h"
#include "terrain/maps/relief.h"
#include "terrain/maps/relief_kernel.h"

#include <stdio.h>

static const float MOST_CONTOURS = 45;
static const float LEAST_CONTOUR_M = 1e-3f;
static const float RIVER_PENS_A_SIDE = 900;

/* Has the relief map draw one row of bare, unshaded ground, whose heights are shares of its tints.
 */
static ColorScale tints_take(Device *device, float top_share) {
    const int mark = device_mark(device);
    float rows[3][SCALE_STOPS];
    for (int i = 0; i < SCALE_STOPS; i++) {
        rows[0][i] = top_share * (float)i / (SCALE_STOPS - 1);
        rows[1][i] = 1;
    }
    float *ground = DEVICE_NEW(device, float, 2 * SCALE_STOPS);
    float *drawn = DEVICE_NEW(device, float, 3 * SCALE_STOPS);
    uint64_t *paper = DEVICE_NEW(device, uint64_t, SCALE_STOPS);
    device_upload(device, ground, rows, 2 * sizeof rows[0]);
    device_fill(device, paper, UINT32_MAX, 2 * SCALE_STOPS);
    RUN_GRID(device, relief_draw, SCALE_STOPS, 1, .red = drawn, .green = drawn + SCALE_STOPS,
             .blue = drawn + 2 * SCALE_STOPS, .height_m = ground, .level_m = ground,
             .open = ground + SCALE_STOPS, .paper = paper, .grid = {SCALE_STOPS, 1, 1, 1},
             .tints = span_of(0, 1), .interval_m = 1e-9f, .pen = 1);
    device_download(device, rows, drawn, sizeof rows);
    device_release(device, mark);
    ColorScale scale;
    for (int i = 0; i < SCALE_STOPS; i++) {
        scale.stops[i] = color_encode(vec3(rows[0][i], rows[1][i], rows[2][i]));
    }
    return scale;
}

static void legend_settle(const DrapeRequest *request, Drape *drape) {
    const Grid grid = drape->chart.grid;
    const Extremes all = field_extremes(request->device, drape->chart.height_m, grid_cells(grid));
    const float low_m = maxf(all.low, grid_sea_m(grid));
    Legend *legend = &drape->legend;
    legend->axis = axis_around(low_m, maxf(all.high, low_m), false);
    const float relief_m = legend->axis.high - legend->axis.low;
    legend->scale = tints_take(request->device, minf(sqrtf(relief_m / ALL_TINTS_M), 1));
    legend->has_scale = true;
    snprintf(legend->title, sizeof legend->title, "Height");
}

/* The two planes first serve as scratch. */
static void waters_draw(const DrapeRequest *request, float *depth_m, float *river, float relief_m) {
    Device *device = request->device;
    const int mark = device_mark(device);
    const Terrain *terrain = request->terrain;
    const Grid grid = terrain->grid;
    const float pen = maxf((float)maxi(grid.width, grid.height) / RIVER_PENS_A_SIDE, 1);
    const Waterways ways = relief_waterways(device, terrain, pen, (float *[]){depth_m, river});
    RUN_CELLS(device, drape_waters, grid, .depth_m = depth_m, .river = river,
              .height_m = terrain->fields[FIELD_HEIGHT], .level_m = ways.level_m,
              .paper = ways.paper, .grid = grid, .puddle_m = PUDDLE_IN_RELIEFS * relief_m,
              .lakes = request->colors->lakes && terrain->has_history);
    device_release(device, mark);
}

/* With the sea that a photograph would find in it. */
static Terrain terrain_flooded(const DrapeRequest *request) {
    Terrain terrain = *request->terrain;
    const int cells = grid_cells(terrain.grid);
    terrain.fields[FIELD_HEIGHT] = DEVICE_NEW(request->device, float, cells);
    device_copy(request->device, terrain.fields[FIELD_HEIGHT],
                request->terrain->fields[FIELD_HEIGHT], cells);
    terrain.grid.sea = waters_find_sea(request->device, request->terrain, request->colors,
                                       terrain.fields[FIELD_HEIGHT]);
    return terrain;
}

static void relief_drape(const DrapeRequest *given, Drape *drape) {
    DrapeRequest own = *given;
    if (given->planet) {
        own.map = "relief";
        map_drape(&own, drape);
        return;
    }
    const Terrain terrain = terrain_flooded(given);
    const DrapeRequest *request = &own;
    own.terrain = &terrain;
    Device *device = request->device;
    const int cells = grid_cells(terrain.grid);
    drape_begin(request, drape);
    if (!drape->is_settled) {
        legend_settle(request, drape);
    }
    float *planes[CHART_PLANES];
    for (int k = 0; k < CHART_PLANES; k++) {
        drape->chart.planes[k] = planes[k] = DEVICE_NEW(device, float, cells);
    }
    device_copy(device, planes[RELIEF_SNOW], request->terrain->fields[FIELD_SNOW], cells);
    waters_draw(request, planes[RELIEF_DEPTH], planes[RELIEF_RIVER],
                drape->legend.axis.high - drape->legend.axis.low);
    drape_end(drape);
}

/* The interval of the contours is the shot's. */
static void relief_light(Sitting *sitting) {
    Drape *drape = &sitting->kit->drape;
    if (drape->dye.map) {
        map_light(sitting);
        return;
    }
    Legend *legend = &drape->legend;
    const float relief_m = legend->axis.high - legend->axis.low;
    const float wish_m = sitting->setting.shot->scene.style.contour_m;
    drape->contour_m = isnan(wish_m) ? contour_interval_m(relief_m / MOST_CONTOURS)
                       : wish_m > 0  ? maxf(wish_m, LEAST_CONTOUR_M)
                                     : 0;
    snprintf(legend->unit, sizeof legend->unit, "m");
    if (drape->contour_m > 0) {
        snprintf(legend->unit, sizeof legend->unit, "m, contours every %g",
                 (double)drape->contour_m);
    }
    drape_light(sitting);
}

static void relief_expose(const Sitting *sitting, Batch batch) {
    drape_expose(sitting, batch, &drape_relief);
}

const Style RELIEF_STYLE = {.name = "relief",
                            .is_plain = true,
                            .is_dithered = true,
                            .drape = relief_drape,
                            .light = relief_light,
                            .expose = relief_expose};
