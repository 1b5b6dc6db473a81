/* The gradient layer. */
#include "stack/layer.h"
#include "terrain/generators/forms_kernel.h"

typedef struct {
    float direction_deg, from_m, to_m;
} Incline;

static const Param PARAMS[] = {
    PARAM(Incline, direction_deg, PARAM_FLOAT, "0", -360, 360, "degrees",
          "The way that it runs, clockwise from north."),
    PARAM(Incline, from_m, PARAM_FLOAT, "0", -1e6, 1e6, "m",
          "The height at the edge or corner where it starts."),
    PARAM(Incline, to_m, PARAM_FLOAT, "500", -1e6, 1e6, "m",
          "The height where it ends, or in the middle of a wrapping map."),
    {0},
};

/* tan 22.5°: an axis that has less than this of the other's rise has no wave along it. */
static const float LEAST_WAVE_SHARE = MATH_SQRT2 - 1;

static float waves_along(float rise, float other_rise) {
    return fabsf(rise) < LEAST_WAVE_SHARE * fabsf(other_rise) ? 0 : copysignf(1, rise);
}

static void run(const Pass *pass) {
    const Incline *incline = pass->params;
    const Grid grid = pass->terrain->grid;
    const float width_m = grid_side_x_m(grid);
    const float height_m = grid_side_y_m(grid);
    const float east = width_m * math_sin(incline->direction_deg * RADIANS_PER_DEGREE);
    const float north = height_m * math_cos(incline->direction_deg * RADIANS_PER_DEGREE);
    const float whole = fabsf(east) + fabsf(north);
    const bool wraps = grid.edges == EDGES_WRAP;
    RUN_CELLS(pass->device, incline_fill, grid, .height_m = pass->terrain->fields[FIELD_HEIGHT],
              .grid = grid, .by_east = (wraps ? waves_along(east, north) : east / whole) / width_m,
              .by_north = (wraps ? waves_along(north, east) : north / whole) / height_m,
              .from_m = incline->from_m, .to_m = incline->to_m);
}

const LayerType GRADIENT_LAYER = {
    .name = "gradient",
    .help = "An even slope across the map. Where edges wrap, it rises and falls again.",
    .example = "{ 'type': 'gradient', 'direction_deg': 45, 'to_m': 1200 }",
    .params = PARAMS,
    .params_bytes = sizeof(Incline),
    .blend = BLEND_ADD,
    .generates = true,
    .run = run};
