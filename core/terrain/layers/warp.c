/* The warp layer. */
#include "math/hash.h"
#include "stack/layer.h"
#include "terrain/layers/fractal.h"
#include "terrain/shaping/carry.h"
#include "terrain/shaping/carry_kernel.h"

typedef struct {
    float distance_m, feature_m;
    int octaves;
} Warp;

static const Param PARAMS[] = {
    PARAM(Warp, distance_m, PARAM_FLOAT, "500", 0, 1e6, "m",
          "About the farthest that ground moves."),
    PARAM(Warp, feature_m, PARAM_FLOAT, "2500", 0.01, 1e8, "m", "The size of the largest bends."),
    PARAM(Warp, octaves, PARAM_INT, "3", 1, 24, "", "How many sizes of bend."),
    {0},
};

static void run(const Pass *pass) {
    Device *device = pass->device;
    const Warp *warp = pass->params;
    const Grid grid = pass->terrain->grid;
    const Fractal fractal = {
        .feature_m = warp->feature_m, .octaves = warp->octaves, .gain = 0.5f, .lacunarity = 2};
    const float reach_x = warp->distance_m / grid.cell_x_m;
    const float reach_y = warp->distance_m / grid.cell_y_m;
    float *shift_x = fractal_new(device, grid, &fractal, hash1(pass->seed, 0), 0, reach_x);
    float *shift_y = fractal_new(device, grid, &fractal, hash1(pass->seed, 1), 0, reach_y);
    RUN_CELLS(device, warp_aim, grid, .x = shift_x, .y = shift_y, .grid = grid, .reach_x = reach_x,
              .reach_y = reach_y);
    terrain_carry(device, pass->terrain, shift_x, shift_y, 0);
}

const LayerType WARP_LAYER = {.name = "warp",
                              .help =
                                  "Pushes the ground sideways by noise, bending straight forms.",
                              .example = "{ 'type': 'warp', 'distance_m': 700, 'feature_m': 3000 }",
                              .params = PARAMS,
                              .params_bytes = sizeof(Warp),
                              .run = run};
