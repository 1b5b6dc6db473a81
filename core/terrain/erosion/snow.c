/* The snow layer. */
#include "grid/field.h"
#include "grid/reduce.h"
#include "math/elementary.h"
#include "stack/keeper.h"
#include "stack/refine.h"
#include "terrain/erosion/snow_kernel.h"

typedef struct {
    float depth_m, line_m, fade_m;
    float wind_deg, drift;
    float rest_deg, bare_deg;
    float melt, sun_deg, exposure;
    int cycles;
    float detail;
} Snow;

static const Param PARAMS[] = {
    PARAM(Snow, depth_m, PARAM_FLOAT, "6", 0, 1000, "m",
          "All that falls on open ground well above the line."),
    PARAM(Snow, line_m, PARAM_FLOAT, NULL, -1e6, 1e6, "m",
          "Where half of that falls. Default: 45% of the way from the lowest land to the top."),
    PARAM(Snow, fade_m, PARAM_FLOAT, NULL, 0.01, 1e6, "m",
          "None falls this far under the line, and all this far over it. Default: a fifth of the "
          "relief."),
    PARAM(Snow, wind_deg, PARAM_FLOAT, "290", -360, 360, "degrees", "Where the wind comes from."),
    PARAM(Snow, drift, PARAM_FLOAT, "0.6", 0, 1, "",
          "The share more that falls in full shelter, and less on a windward crest."),
    PARAM(Snow, rest_deg, PARAM_FLOAT, "28", 0, 89, "degrees", "No snow slides on gentler ground."),
    PARAM(Snow, bare_deg, PARAM_FLOAT, "58", 0, 89, "degrees", "All of it slides off steeper."),
    PARAM(Snow, melt, PARAM_FLOAT, "0.4", 0, 100, "",
          "The share of depth_m that melts at the line. It doubles with each fade_m down."),
    PARAM(Snow, sun_deg, PARAM_FLOAT, "180", -360, 360, "degrees", "Where the sun stands at noon."),
    PARAM(Snow, exposure, PARAM_FLOAT, "0.7", 0, 1, "",
          "The share of the melt that is the sun's work, and so spares the shade."),
    PARAM(Snow, cycles, PARAM_INT, "6", 1, 1000, "",
          "Rounds of fall, sliding and melt. More carry avalanches further."),
    PARAM(Snow, detail, PARAM_FLOAT, "1", 0, 4, "", "How much rock shows through on finer levels."),
    {0},
};

enum { SWEEPS_A_CYCLE = 8, FINE_SWEEPS = 3 };
static const float LINE_SHARE = 0.45f; /* of the relief */
static const float FADE_SHARE = 0.2f;
static const float LEAST_FADE_M = 1;
static const float HOLD_SHARE = 0.6f; /* of depth_m */
static const float SUN_ELEVATION_DEG = 40;
static const float RIB_SLOPE = 0.25f; /* a rib this sharp sheds all of depth_m */

static void slide(const Pass *pass, int sweeps) {
    const Snow *snow = pass->params;
    Device *device = pass->device;
    const int mark = device_mark(device);
    const Grid grid = pass->terrain->grid;
    float *snow_m = pass->terrain->fields[FIELD_SNOW];
    float *kept_m = DEVICE_NEW(device, float, grid_cells(grid));
    float *share_m = DEVICE_NEW(device, float, grid_cells(grid));
    float *surface_m = DEVICE_NEW(device, float, grid_cells(grid));
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN_CELLS(device, snow_loosen, grid, .kept_m = kept_m, .share_m = share_m,
                  .surface_m = surface_m, .height_m = pass->terrain->fields[FIELD_HEIGHT],
                  .snow_m = snow_m, .graph = {grid}, .rest_slope = slope_of_degrees(snow->rest_deg),
                  .bare_slope = slope_of_degrees(snow->bare_deg),
                  .hold_m = HOLD_SHARE * snow->depth_m);
        RUN_CELLS(device, snow_gather, grid, .snow_m = snow_m, .kept_m = kept_m, .share_m = share_m,
                  .surface_m = surface_m, .graph = {grid});
    }
    device_release(device, mark);
}

static void climate_fill(const Pass *pass, float *fall, float *melt) {
    const Snow *snow = pass->params;
    const Grid grid = pass->terrain->grid;
    const float *height_m = pass->terrain->fields[FIELD_HEIGHT];
    const Extremes heights = field_extremes(pass->device, height_m, grid_cells(grid));
    const float low_m = maxf(heights.low, grid_sea_m(grid));
    const float relief_m = maxf(heights.high - low_m, 0);
    RUN_CELLS(pass->device, snow_climate, grid, .fall = fall, .melt = melt, .height_m = height_m,
              .rain = pass->controls[CONTROL_RAIN], .grid = grid,
              .wind = vec3_bearing(snow->wind_deg * RADIANS_PER_DEGREE, 0),
              .sun = vec3_bearing(snow->sun_deg * RADIANS_PER_DEGREE,
                                  SUN_ELEVATION_DEG * RADIANS_PER_DEGREE),
              .line_m = isnan(snow->line_m) ? fmaf(LINE_SHARE, relief_m, low_m) : snow->line_m,
              .fade_m =
                  isnan(snow->fade_m) ? maxf(FADE_SHARE * relief_m, LEAST_FADE_M) : snow->fade_m,
              .drift = snow->drift, .exposure = snow->exposure);
}

static void drown(const Pass *pass) {
    const Terrain *terrain = pass->terrain;
    if (terrain->grid.sea.present) {
        RUN_LIST(pass->device, snow_drown, grid_cells(terrain->grid),
                 .snow_m = terrain->fields[FIELD_SNOW], .height_m = terrain->fields[FIELD_HEIGHT],
                 .sea_m = terrain->grid.sea.level_m);
    }
}

static void winters(const Pass *pass) {
    const Snow *snow = pass->params;
    Device *device = pass->device;
    const int cells = grid_cells(pass->terrain->grid);
    float *snow_m = pass->terrain->fields[FIELD_SNOW];
    float *fall = DEVICE_NEW(device, float, cells);
    float *melt = DEVICE_NEW(device, float, cells);
    climate_fill(pass, fall, melt);
    const float fall_m = snow->depth_m / (float)snow->cycles;
    const KeptLoop loop = {.steps = snow->cycles};
    for (int cycle = 0; keeper_loop(pass->keeper, &loop, &cycle); cycle++) {
        field_add(device, snow_m, snow_m, fall_m, fall, 0, cells);
        slide(pass, SWEEPS_A_CYCLE);
        drown(pass);
        field_add(device, snow_m, snow_m, -snow->melt * fall_m, melt, 0, cells);
    }
}

/* The enlarged cover is a blanket. It leaves the level's own ribs for the clefts beside them. */
static void ribs_bare(const Pass *pass) {
    const Snow *snow = pass->params;
    const Grid grid = pass->terrain->grid;
    const float most = minf(snow->depth_m / (RIB_SLOPE * grid_cell_m(grid)), 1);
    RUN_CELLS(pass->device, snow_nestle, grid, .snow_m = pass->terrain->fields[FIELD_SNOW],
              .height_m = pass->terrain->fields[FIELD_HEIGHT], .grid = grid,
              .most = most * snow->detail * pass->doublings);
    slide(pass, refine_steps(pass, FINE_SWEEPS));
}

static void run(const Pass *pass) {
    const Snow *snow = pass->params;
    if (snow->depth_m > 0 && !pass->coarser) {
        winters(pass);
    } else if (snow->depth_m > 0 && snow->detail > 0) {
        ribs_bare(pass);
    }
    drown(pass);
}

const LayerType SNOW_LAYER = {
    .name = "snow",
    .help = "Snow falls on the heights, slides into gullies, and melts where it is warm and sunny.",
    .example = "{ 'type': 'snow', 'line_m': 800, 'depth_m': 4, 'wind_deg': 45 }",
    .params = PARAMS,
    .params_bytes = sizeof(Snow),
    .simulates = true,
    .controls = {[CONTROL_RAIN] = true},
    .run = run};
