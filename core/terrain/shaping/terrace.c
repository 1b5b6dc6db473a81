/* The terrace layer. */
#include "grid/field.h"
#include "terrain/shaping/beds_kernel.h"
#include "terrain/shaping/roughness.h"

typedef struct {
    float step_m, unevenness, sharpness, irregularity, feature_m;
} Terrace;

static const Param PARAMS[] = {
    PARAM(Terrace, step_m, PARAM_FLOAT, "120", 0.01, 1e6, "m", "The mean height of a step."),
    PARAM(Terrace, unevenness, PARAM_FLOAT, "0.6", 0, 1, "",
          "How much the steps differ. At 0 the treads lie at whole multiples of the step."),
    PARAM(Terrace, sharpness, PARAM_FLOAT, "0.55", 0, 1, "",
          "Each 0.2 makes the risers twice as steep, and the treads half."),
    PARAM(Terrace, irregularity, PARAM_FLOAT, "0.25", 0, 2, "",
          "How far noise moves the rims in and out, in steps of height."),
    PARAM(Terrace, feature_m, PARAM_FLOAT, "500", 0.01, 1e8, "m",
          "The size of the largest bays and spurs in a rim."),
    {0},
};

static void run(const Pass *pass) {
    const Terrace *terrace = pass->params;
    const Grid grid = pass->terrain->grid;
    const Ground ground = GROUND_OF(pass->terrain);
    float *level_m =
        roughness_new(pass, 0, terrace->feature_m, terrace->irregularity * terrace->step_m);
    field_add(pass->device, level_m, level_m, 1, ground.height_m, NO_LEAST, grid_cells(grid));
    RUN_CELLS(pass->device, terraces_cut, grid, .ground = ground, .level_m = level_m, .grid = grid,
              .beds = {.thickness_m = terrace->step_m,
                       .unevenness = terrace->unevenness,
                       .steepening = beds_steepening(terrace->sharpness),
                       .seed = pass->seed});
}

const LayerType TERRACE_LAYER = {.name = "terrace",
                                 .help = "Turns slopes into level treads and steep risers.",
                                 .example =
                                     "{ 'type': 'terrace', 'step_m': 150, 'sharpness': 0.7 }",
                                 .params = PARAMS,
                                 .params_bytes = sizeof(Terrace),
                                 .run = run};
