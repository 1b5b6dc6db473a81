/* Settles what the colours leave open, and classifies the ground. */
#include "terrain/maps/cover.h"

#include "grid/reduce.h"
#include "terrain/maps/coats.h"
#include "terrain/maps/cover_kernel.h"
#include "terrain/maps/drainage.h"

/* A line that is not given lies this share of the way up, but no nearer than this to the lowest
 * land, so that hills stay green. */
static const float TREE_LINE_SHARE = 0.36f;
static const float TREE_LINE_LEAST_M = 700;
static const float SNOW_LINE_SHARE = 0.63f;
static const float SNOW_LINE_LEAST_M = 1400;

/* The coarsest grain, which keeps its size in metres unless the cells are far from the usual. */
static const float GRAIN_M = 200;
static const float GRAIN_LEAST_CELLS = 3;
static const float GRAIN_MOST_CELLS = 100;

static const float MAP_IN_TREES = 150;

static float line_or(float given_m, Extremes heights, float share, float least_m) {
    const float chosen_m = heights.low + maxf(share * (heights.high - heights.low), least_m);
    return isnan(given_m) ? chosen_m : given_m;
}

static Palette palette_for(const Colors *colors, Grid grid) {
    const float cell_m = grid_cell_m(grid);
    return (Palette){
        .rock = vec3_from(colors->rock),
        .scree = vec3_from(colors->scree),
        .meadow = vec3_from(colors->meadow),
        .heath = vec3_from(colors->heath),
        .forest = vec3_from(colors->forest),
        .snow = vec3_from(colors->snow),
        .water = vec3_from(colors->water),
        .shallows = vec3_from(colors->shallows),
        .sea = vec3_from(colors->sea),
        .sea_m = grid_sea_m(grid),
        .clarity_m = colors->clarity_m,
        .period_m = period_of(grid, 1),
        .tree_height_m = minf(colors->tree_height_m, grid_extent_m(grid) / MAP_IN_TREES),
        .grain_m = clampf(GRAIN_M, GRAIN_LEAST_CELLS * cell_m, GRAIN_MOST_CELLS * cell_m),
        .cell_m = cell_m};
}

Cover cover_build(Device *device, const Terrain *terrain, const Colors *colors, float *surface_m,
                  float *scratch) {
    const Grid grid = terrain->grid;
    const int count = grid_cells(grid);
    const float *height = terrain->fields[FIELD_HEIGHT];
    const bool history = terrain->has_history;
    const bool lakes = colors->lakes && history;
    Palette palette = palette_for(colors, grid);
    palette.coats = coats_lay(device, terrain, colors, scratch);
    if (colors->natural || colors->streams > 0 || lakes) {
        map_drainage(device, terrain, scratch, surface_m);
    } else {
        device_fill(device, scratch, 0, count);
        device_fill(device, surface_m, 0, count);
    }
    Extremes land = field_extremes(device, height, count);
    land.low = maxf(land.low, palette.sea_m);
    CoverCell *cells = DEVICE_NEW(device, CoverCell, count);
    RUN_CELLS(device, cover_classify, grid, .cells = cells, .height = height, .flow = scratch,
              .lake = lakes ? surface_m : NULL,
              .sediment = history ? terrain->fields[FIELD_SEDIMENT] : NULL,
              .snow = history ? terrain->fields[FIELD_SNOW] : NULL,
              .wear = history ? terrain->fields[FIELD_WEAR] : NULL, .valid = terrain->valid,
              .coats = palette.coats, .grid = grid, .natural = colors->natural,
              .tree_line_m = line_or(colors->tree_line_m, land, TREE_LINE_SHARE, TREE_LINE_LEAST_M),
              .snow_line_m = line_or(colors->snow_line_m, land, SNOW_LINE_SHARE, SNOW_LINE_LEAST_M),
              .cliff_slope = slope_of_degrees(colors->cliff_deg), .woods = colors->woods,
              .streams = colors->streams, .grain_m = palette.grain_m);
    RUN_LIST(device, cover_raise, count, .surface = surface_m, .height = height,
             .snow = history ? terrain->fields[FIELD_SNOW] : height, .snow_share = history,
             .lake_share = lakes);
    return (Cover){.palette = palette, .cells = cells, .surface_m = surface_m};
}
