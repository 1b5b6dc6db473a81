/* The glacier layer: cuts the ground down to the bed of its ice, and leaves till and moraines. */
#include "grid/field.h"
#include "grid/reduce.h"
#include "math/hash.h"
#include "terrain/erosion/glacier_ice.h"
#include "terrain/layers/fractal.h"
#include "terrain/maps/drainage.h"

static const Param PARAMS[] = {
    PARAM(Glacier, line, PARAM_FLOAT, "0.35", 0, 1, "",
          "The equilibrium line, above which ice gathers, as a share of the land's relief."),
    PARAM(Glacier, line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m", "The same as a height, which wins."),
    PARAM(Glacier, melt, PARAM_FLOAT, "0.3", 0, 100, "",
          "How fast ice melts under the line. At 0 every glacier runs to its outlet."),
    PARAM(Glacier, width_m, PARAM_FLOAT, "2000", 1, 1e6, "m",
          "The width of the largest troughs. Those with less ice are narrower."),
    PARAM(Glacier, depth_m, PARAM_FLOAT, "160", 0, 1e4, "m",
          "How far their floors sink under the rivers. Side valleys sink less, and hang."),
    PARAM(Glacier, wall_deg, PARAM_FLOAT, "52", 20, 85, "degrees", "The slope of their walls."),
    PARAM(Glacier, cirque_depth_m, PARAM_FLOAT, "120", 0, 1e4, "m",
          "How much deeper a glacier digs at its head."),
    PARAM(Glacier, cirque_area_m2, PARAM_FLOAT, "250000", 1, 1e12, "square metres",
          "The smallest snowfield that makes a glacier. More gives fewer, larger cirques."),
    PARAM(Glacier, overdeepening_m, PARAM_FLOAT, "15", 0, 1e4, "m",
          "The depth of the deepest new lake; 0 makes none."),
    PARAM(Glacier, moraine_m, PARAM_FLOAT, "20", 0, 1000, "m",
          "The height of the ridges that a tongue leaves round it."),
    PARAM(Glacier, leave_ice, PARAM_BOOL, "false", 0, 0, "", "Whether the ice stays, as snow."),
    {0},
};

static const float FULL_AREA = 6;         /* in squared widths of the largest trough */
static const float SNOWFALL_RAMP = 0.15f; /* of the relief */

static Climate climate_of(const Pass *pass) {
    const Glacier *glacier = pass->params;
    const Grid grid = pass->terrain->grid;
    const Extremes land =
        field_extremes(pass->device, pass->terrain->fields[FIELD_HEIGHT], grid_cells(grid));
    const float low_m = clampf(grid_sea_m(grid), land.low, land.high);
    return (Climate){.line_m = isnan(glacier->line_m) ? mix(low_m, land.high, glacier->line)
                                                      : glacier->line_m,
                     .per_m = 1 / maxf(SNOWFALL_RAMP * (land.high - low_m), 1),
                     .melt = glacier->melt,
                     .width_m = glacier->width_m,
                     .full_m2 = FULL_AREA * glacier->width_m * glacier->width_m,
                     .least_m2 = glacier->cirque_area_m2};
}

static void run(const Pass *pass) {
    if (pass->coarser) {
        return;
    }
    Device *device = pass->device;
    const Glacier *glacier = pass->params;
    const Terrain *terrain = pass->terrain;
    const Grid grid = terrain->grid;
    const int cells = grid_cells(grid);
    float *height_m = terrain->fields[FIELD_HEIGHT];
    const Climate climate = climate_of(pass);
    const Glaciation ice = glaciation_new(pass, climate);

    float *old_lake_m = DEVICE_NEW(device, float, cells);
    map_drainage(device, terrain, NULL, old_lake_m);
    float *scratch = DEVICE_NEW(device, float, cells);
    const Fractal heaps = {.feature_m = 8 * GLACIER_RIM * glacier->width_m,
                           .octaves = 3,
                           .gain = 0.6f,
                           .lacunarity = 2};
    const float *noise =
        fractal_new(device, grid, &heaps, hash1(pass->seed, GLACIER_SEED_MORAINE), 0, 1);
    const float *hardness = pass->controls[CONTROL_HARDNESS];
    if (!hardness) {
        field_fill(device, scratch, 0, cells);
    }
    RUN_CELLS(device, troughs_cut, grid, .to_m = scratch, .height_m = height_m, .bed_m = ice.bed_m,
              .cover = ice.cover, .hardness = hardness ? hardness : scratch, .noise = noise,
              .ledger = LEDGER_OF(terrain), .grid = grid, .climate = climate,
              .moraine_m = glacier->moraine_m);
    device_copy(device, height_m, scratch, cells);
    map_drainage(device, terrain, NULL, scratch);
    RUN_LIST(device, basins_fill, cells, .height_m = height_m, .lake_m = scratch,
             .old_lake_m = old_lake_m, .ledger = LEDGER_OF(terrain),
             .overdeepening_m = glacier->overdeepening_m);
    if (glacier->leave_ice) {
        RUN_LIST(device, ice_leave, cells, .snow_m = terrain->fields[FIELD_SNOW],
                 .surface_m = ice.surface_m, .height_m = height_m, .cover = ice.cover);
    }
}

const LayerType GLACIER_LAYER = {
    .name = "glacier",
    .help = "Ice wears valleys into U-shaped troughs, with cirques at their heads.",
    .example = "{ 'type': 'glacier', 'line': 0.4, 'width_m': 1200, 'leave_ice': true }",
    .params = PARAMS,
    .params_bytes = sizeof(Glacier),
    .simulates = true,
    .controls = {[CONTROL_RAIN] = true, [CONTROL_HARDNESS] = true},
    .run = run};
