/* The sea layer. The shore is measured at the base's size on every level, so that an islet or a
 * pool that only a finer level shows does not get a coast of its own. */
#include "base/memory.h"
#include "grid/field.h"
#include "terrain/shaping/gaussian.h"
#include "terrain/shaping/roughness.h"
#include "terrain/shaping/sea_kernel.h"
#include "terrain/shaping/shore.h"

#include <stdlib.h>

typedef struct {
    float level_m, share, retreat_m, cliff_deg, beach_m, shelf_m, shelf_depth_m, feature_m;
    Grid base;
} Coast;

static const Param PARAMS[] = {
    PARAM(Coast, level_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "The height of the sea. Without it, the height that floods the share."),
    PARAM(Coast, share, PARAM_FLOAT, "0.3", 0, 1, "",
          "How much of the map lies under the sea, before the coast is shaped."),
    PARAM(Coast, retreat_m, PARAM_FLOAT, "80", 0, 1e6, "m",
          "How far waves have cut back an open coast. The higher the land, the higher the cliff."),
    PARAM(Coast, cliff_deg, PARAM_FLOAT, "65", 5, 89, "degrees", "How steep the cliffs are."),
    PARAM(Coast, beach_m, PARAM_FLOAT, "70", 0, 1e6, "m", "The width of beaches on low shores."),
    PARAM(Coast, shelf_m, PARAM_FLOAT, "500", 0, 1e6, "m", "The width of the shallows."),
    PARAM(Coast, shelf_depth_m, PARAM_FLOAT, "25", 0.01, 1e5, "m",
          "The depth at their outer edge."),
    PARAM(Coast, feature_m, PARAM_FLOAT, "600", 0.01, 1e8, "m",
          "The size of coves. A bay narrower than this is sheltered from the waves."),
    {0},
};

enum { SURVEY_SIDE = 128 };
static const float LEAST_WIDTH_M = 1e-3f;
/* The size of a cliff's buttresses, as a share of a cove, and their depth, of the retreat. */
static const float BUTTRESS_COVES = 0.16f;
static const float BUTTRESS_RETREATS = 0.25f;
/* The depth is taken from a distance smoothed over this share of the shelf, which has no creases.
 */
static const float SMOOTHED_SHELF = 0.15f;

static int heights_order(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float level_flooding(const Pass *pass, float share) {
    const Grid grid = pass->terrain->grid;
    Grid survey = grid;
    survey.width = mini(grid.width, SURVEY_SIDE);
    survey.height = mini(grid.height, SURVEY_SIDE);
    const size_t cells = (size_t)grid_cells(survey);
    float *reduced_m = DEVICE_NEW(pass->device, float, cells);
    field_resample(pass->device, reduced_m, survey, pass->terrain->fields[FIELD_HEIGHT], grid);
    float *heights_m = memory_new(cells, sizeof(float));
    device_download(pass->device, heights_m, reduced_m, cells * sizeof(float));
    qsort(heights_m, cells, sizeof(float), heights_order);
    const float level_m = heights_m[floor_to_int(share * (float)(cells - 1))] + 0.0f;
    free(heights_m);
    return level_m;
}

/* How far from the old shore anything can change. */
static float coast_reach_m(const Coast *coast) {

    return 3 * coast->retreat_m + maxf(2.5f * coast->shelf_m, 2 * coast->beach_m) +
           TALLEST_CLIFF_M / slope_of_degrees(coast->cliff_deg);
}

static void shore_survey(const Pass *pass, float *inland_m, float *openness) {
    Device *device = pass->device;
    const Coast *coast = pass->params;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    const Grid base = coast->base;
    const int cells = grid_cells(base);
    float *height_m = DEVICE_NEW(device, float, cells);
    float *found = DEVICE_NEW(device, float, cells);
    field_resample(device, height_m, base, pass->terrain->fields[FIELD_HEIGHT], grid);
    shore_distance(device, found, height_m, base, coast_reach_m(coast));
    field_resample(device, inland_m, grid, found, base);
    RUN_LIST(device, sea_mark, cells, .wet = found, .height_m = height_m, .sea_m = coast->level_m);
    gaussian_smooth(device, found, found, base, coast->feature_m);
    field_resample(device, openness, grid, found, base);
    device_release(device, mark);
}

static void run(const Pass *pass) {
    Device *device = pass->device;
    Coast *coast = pass->params;
    Terrain *terrain = pass->terrain;
    if (isnan(coast->level_m)) {
        coast->level_m = level_flooding(pass, coast->share);
    }
    terrain->grid.sea = (Sea){.present = true, .level_m = coast->level_m};
    const Grid grid = terrain->grid;
    if (!pass->coarser) {
        coast->base = grid;
    }
    if (coast->retreat_m == 0 && coast->beach_m == 0 && coast->shelf_m == 0) {
        return;
    }
    const int cells = grid_cells(grid);
    float *inland_m = DEVICE_NEW(device, float, cells);
    float *openness = DEVICE_NEW(device, float, cells);
    shore_survey(pass, inland_m, openness);
    float *coves = swell_new(pass, 0, coast->feature_m);
    RUN_LIST(device, coast_retreat, cells, .inland_m = inland_m, .openness = openness,
             .roughness = coves, .retreat_m = coast->retreat_m);
    float *offshore_m = coves;
    gaussian_smooth(device, offshore_m, inland_m, grid, SMOOTHED_SHELF * coast->shelf_m);
    const float *buttresses = swell_new(pass, 1, BUTTRESS_COVES * coast->feature_m);
    RUN_LIST(device, coast_shape, cells, .ground = GROUND_OF(terrain),
             .snow_m = terrain->fields[FIELD_SNOW], .inland_m = inland_m, .offshore_m = offshore_m,
             .openness = openness, .roughness = buttresses, .sea_m = coast->level_m,
             .cliff_slope = slope_of_degrees(coast->cliff_deg),
             .ragged_m = BUTTRESS_RETREATS * coast->retreat_m,
             .beach_m = maxf(coast->beach_m, LEAST_WIDTH_M),
             .shelf_m = maxf(coast->shelf_m, LEAST_WIDTH_M), .shelf_depth_m = coast->shelf_depth_m,
             .cell_m = grid_cell_m(grid), .booked = terrain->has_history ? 1 : 0);
}

const LayerType SEA_LAYER = {
    .name = "sea",
    .help =
        "Sets the sea, where rivers end, and shapes its coast into cliffs, beaches and a shelf.",
    .example = "{ 'type': 'sea', 'share': 0.4, 'retreat_m': 150 }",
    .params = PARAMS,
    .params_bytes = sizeof(Coast),
    .uses_base = true,
    .run = run};
