/* The sharpen layer. */
#include "stack/layer.h"
#include "terrain/shaping/gaussian.h"
#include "terrain/shaping/gaussian_kernel.h"

typedef struct {
    float radius_m, amount, valleys;
} Sharpen;

static const Param PARAMS[] = {
    PARAM(Sharpen, radius_m, PARAM_FLOAT, "80", 0.01, 1e8, "m",
          "Forms that a blur of this radius would remove are the ones that grow."),
    PARAM(Sharpen, amount, PARAM_FLOAT, "0.7", 0, 10, "", "1 makes them twice as high."),
    PARAM(Sharpen, valleys, PARAM_FLOAT, "1", 0, 1, "",
          "The share of that amount for hollows. At 0 only crests rise, and no ground is cut."),
    {0},
};

static void run(const Pass *pass) {
    const Sharpen *sharpen = pass->params;
    const Grid grid = pass->terrain->grid;
    const Ground ground = GROUND_OF(pass->terrain);
    float *smooth_m = DEVICE_NEW(pass->device, float, grid_cells(grid));
    gaussian_smooth(pass->device, smooth_m, ground.height_m, grid, sharpen->radius_m);
    RUN_CELLS(pass->device, heights_sharpen, grid, .ground = ground, .smooth_m = smooth_m,
              .grid = grid, .radius_m = sharpen->radius_m, .ridges = sharpen->amount,
              .valleys = sharpen->amount * sharpen->valleys);
}

const LayerType SHARPEN_LAYER = {
    .name = "sharpen",
    .help = "Heightens small forms: crests rise and gullies deepen.",
    .example = "{ 'type': 'sharpen', 'radius_m': 150, 'amount': 1, 'valleys': 0.3 }",
    .params = PARAMS,
    .params_bytes = sizeof(Sharpen),
    .run = run};
