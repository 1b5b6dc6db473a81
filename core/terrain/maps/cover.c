/* Settles what the colours leave open, and classifies the ground. */
#include "terrain/maps/cover.h"

#include "grid/reduce.h"
#include "terrain/maps/cover_kernel.h"
#include "terrain/maps/drainage.h"

/* A line that is not given lies this share of the way up, but no nearer than this to the lowest
 * ground, so that hills stay green. */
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
        .tree_height_m = minf(colors->tree_height_m, grid_extent_m(grid) / MAP_IN_TREES),
        .grain_m = clampf(GRAIN_M, GRAIN_LEAST_CELLS * cell_m, GRAIN_MOST_CELLS * cell_m),
        .cell_m = cell_m};
}

Cover cover_build(Device *device, const Terrain *terrain, const Colors *colors) {
    const Grid grid = terrain->grid;
    const int count = grid_cells(grid);
    const float *height = terrain->fields[FIELD_HEIGHT];
    const bool history = terrain->has_history;
    CoverCell *cells = DEVICE_NEW(device, CoverCell, count);
    float *surface = DEVICE_NEW(device, float, count);

    const int mark = device_mark(device);
    float *flow = DEVICE_NEW(device, float, count);
    map_drainage(device, terrain, flow, surface);
    const Extremes heights = field_extremes(device, height, count);
    const Palette palette = palette_for(colors, grid);
    RUN_CELLS(
        device, cover_classify, grid, .cells = cells, .height = height, .flow = flow,
        .lake = colors->lakes && history ? surface : NULL,
        .sediment = history ? terrain->fields[FIELD_SEDIMENT] : NULL,
        .snow = history ? terrain->fields[FIELD_SNOW] : NULL,
        .wear = history ? terrain->fields[FIELD_WEAR] : NULL, .valid = terrain->valid, .grid = grid,
        .tree_line_m = line_or(colors->tree_line_m, heights, TREE_LINE_SHARE, TREE_LINE_LEAST_M),
        .snow_line_m = line_or(colors->snow_line_m, heights, SNOW_LINE_SHARE, SNOW_LINE_LEAST_M),
        .cliff_slope = slope_of_degrees(colors->cliff_deg), .woods = colors->woods,
        .streams = colors->streams, .grain_m = palette.grain_m);
    RUN_LIST(device, cover_raise, count, .surface = surface, .height = height,
             .snow = history ? terrain->fields[FIELD_SNOW] : height, .snow_share = history,
             .lake_share = colors->lakes && history);
    device_release(device, mark);
    return (Cover){.palette = palette, .cells = cells, .surface_m = surface};
}
