/* The island layer. */

#include "terrain/shaping/limits_kernel.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    double center_m[2], radius_m[2];
    float depth_m, falloff, irregularity, feature_m;
} Island;

static const Param PARAMS[] = {
    PARAM(Island, center_m, PARAM_PAIR, "[0, 0]", -1e8, 1e8, "m", "Its middle: [east, north]."),
    PARAM(Island, radius_m, PARAM_PAIR, NULL, 0.01, 1e8, "m",
          "Beyond this all is sea bed; [east, north] gives an oval. Without it, the map's edges."),
    PARAM(Island, depth_m, PARAM_FLOAT, "200", -1e6, 1e6, "m",
          "How far the sea bed lies under height 0."),
    PARAM(Island, falloff, PARAM_FLOAT, "0.7", 0.01, 1, "",
          "The share of the radius over which the ground sinks."),
    PARAM(Island, irregularity, PARAM_FLOAT, "0.5", 0, 1, "",
          "0 gives a round coast, and 1 deep bays and outlying islets."),
    PARAM(Island, feature_m, PARAM_FLOAT, NULL, 0.01, 1e8, "m",
          "The size of the largest bays. Without it, 0.6 of the radius."),
    {0},
};

static const float BAY_RADII = 0.6f;

/* On a wrapping map a larger one would meet itself in a crease. */
static float radius_within(double given_m, float side_m, Edges edges) {
    const bool fits = given_m == 0 || (edges == EDGES_WRAP && (float)given_m > side_m / 2);
    return fits ? side_m / 2 : (float)given_m;
}

static void run(const Pass *pass) {
    const Island *island = pass->params;
    const Grid grid = pass->terrain->grid;
    const double *given_m = island->radius_m;
    const float radius_x_m = radius_within(given_m[0], grid_side_x_m(grid), grid.edges);
    const float radius_y_m =
        radius_within(given_m[given_m[1] > 0], grid_side_y_m(grid), grid.edges);
    const float feature_m =
        isnan(island->feature_m) ? BAY_RADII * sqrtf(radius_x_m * radius_y_m) : island->feature_m;
    const float *roughness = swell_new(pass, 0, feature_m);
    RUN_CELLS(pass->device, island_sink, grid, .ground = GROUND_OF(pass->terrain),
              .snow_m = pass->terrain->fields[FIELD_SNOW], .roughness = roughness, .grid = grid,
              .east_m = (float)island->center_m[0], .north_m = (float)island->center_m[1],
              .radius_x_m = radius_x_m, .radius_y_m = radius_y_m, .falloff = island->falloff,
              .irregularity = island->irregularity, .bed_m = -island->depth_m);
}

const LayerType ISLAND_LAYER = {
    .name = "island",
    .help = "Lets the ground down to a sea bed all round, along an irregular coast.",
    .example = "{ 'type': 'island', 'depth_m': 250, 'irregularity': 0.7 }",
    .params = PARAMS,
    .params_bytes = sizeof(Island),
    .run = run};
