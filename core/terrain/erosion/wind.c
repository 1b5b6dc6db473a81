/* The wind layer. */
#include "grid/field.h"
#include "math/elementary.h"
#include "stack/layer.h"
#include "terrain/erosion/wind_dunes.h"
#include "terrain/erosion/wind_kernel.h"

#include <stdio.h>

typedef struct {
    float sand_m, from_deg;
    cJSON *winds;
    float wavelength_m, travel, variation, repose_deg;
    Dunes dunes;
} Wind;

static const Param PARAMS[] = {
    PARAM(Wind, sand_m, PARAM_FLOAT, "40", 0, 1e5, "m",
          "Sand to spread first. Under a fiftieth of the wavelength makes barchans, and over a "
          "twentieth unbroken ridges."),
    PARAM(Wind, from_deg, PARAM_FLOAT, "290", -360, 360, "degrees",
          "Where the wind comes from, clockwise from north."),
    PARAM(Wind, winds, PARAM_LIST, NULL, 0, 0, "",
          "Up to 8 that take turns in its place, each with a from_deg and a share of the time."),
    PARAM(Wind, wavelength_m, PARAM_FLOAT, "500", 0.01, 1e6, "m",
          "From one crest to the next. It is at least 20 cells of the base grid."),
    PARAM(Wind, travel, PARAM_FLOAT, "1", 0, 100, "wavelengths",
          "About how far the dunes move. At 0 the sand is only spread."),
    PARAM(Wind, variation, PARAM_FLOAT, "0.7", 0, 1, "", "How much the ridges bend and fork."),
    PARAM(Wind, repose_deg, PARAM_FLOAT, "33", 20, 60, "degrees", "The slope of a slip face."),
    {0},
};

const Param SEASON_PARAMS[] = {
    PARAM(Season, from_deg, PARAM_FLOAT, NULL, -360, 360, "degrees", "Where it comes from.",
          .required = true),
    PARAM(Season, share, PARAM_FLOAT, "1", 0.001, 1000, "", "Its time beside the others'."),
    {0},
};

static bool check(const Json *json, cJSON *node, const char *path, void *params, Error *error) {
    (void)node;
    Wind *wind = params;
    Dunes *dunes = &wind->dunes;
    if (!wind->winds) {
        *dunes = (Dunes){.seasons = {{wind->from_deg, 1}}, .season_count = 1};
        return true;
    }
    const int count = cJSON_GetArraySize(wind->winds);
    if (count < 1 || count > MOST_WINDS) {
        return FAIL_AT(json, wind->winds, path, error, "\"winds\" has %d entries; give 1 to %d",
                       count, MOST_WINDS);
    }
    float sum = 0;
    for (int i = 0; i < count; i++) {
        char place[256];
        snprintf(place, sizeof place, "%s.winds[%d]", path, i);
        const ParamBinding binding = {SEASON_PARAMS, &dunes->seasons[i]};
        if (!params_read(json, cJSON_GetArrayItem(wind->winds, i), place, &binding, 1, error)) {
            return false;
        }
        sum += dunes->seasons[i].share;
    }
    for (int i = 0; i < count; i++) {
        dunes->seasons[i].share /= sum;
    }
    dunes->season_count = count;
    return true;
}

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Wind *wind = pass->params;
    const Terrain *terrain = pass->terrain;
    const int cells = grid_cells(terrain->grid);
    float *sand_m = DEVICE_NEW(device, float, cells);
    if (!pass->coarser && !keeper_returns(pass->keeper)) {
        RUN_LIST(device, sand_spread, cells, .height_m = terrain->fields[FIELD_HEIGHT],
                 .sediment_m = terrain->fields[FIELD_SEDIMENT], .depth_m = wind->sand_m,
                 .sea_m = grid_sea_m(terrain->grid));
    }
    if (wind->travel == 0) {
        return;
    }
    float *old_sand_m = DEVICE_NEW(device, float, cells);
    float *bed_m = DEVICE_NEW(device, float, cells);
    const float *hardness = pass->controls[CONTROL_HARDNESS];
    field_fill(device, sand_m, 0, cells);
    RUN_LIST(device, sand_free, cells, .sand_m = old_sand_m, .bed_m = bed_m,
             .height_m = terrain->fields[FIELD_HEIGHT],
             .sediment_m = terrain->fields[FIELD_SEDIMENT],
             .hardness = hardness ? hardness : sand_m, .sea_m = grid_sea_m(terrain->grid));
    device_copy(device, sand_m, old_sand_m, cells);

    Dunes dunes = wind->dunes;
    dunes.wavelength_m = wind->wavelength_m;
    dunes.travel = wind->travel;
    dunes.variation = wind->variation;
    dunes.repose_slope = slope_of_degrees(wind->repose_deg);
    dunes.seed = pass->seed;
    dunes.keeper = pass->keeper;
    (pass->coarser ? dunes_sharpen : dunes_build)(device, &dunes, terrain->grid, sand_m, bed_m);
    RUN_LIST(device, sand_book, cells, .height_m = terrain->fields[FIELD_HEIGHT], .sand_m = sand_m,
             .old_sand_m = old_sand_m, .ledger = LEDGER_OF(terrain));
}

const LayerType WIND_LAYER = {
    .name = "wind",
    .help = "Wind drives loose sediment into dunes: ridges where it is deep, barchans where thin.",
    .example = "{ 'type': 'wind', 'sand_m': 30, 'wavelength_m': 600, 'winds': [ { 'from_deg': 270, "
               "'share': 3 }, { 'from_deg': 340 } ] }",
    .params = PARAMS,
    .params_bytes = sizeof(Wind),
    .simulates = true,
    .controls = {[CONTROL_HARDNESS] = true},
    .check = check,
    .run = run};
